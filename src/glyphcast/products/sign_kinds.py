"""The kinds of value that only a sign's options take."""

import os
import re
from collections.abc import Callable
from typing import Any

import glyphcast as gc
from glyphcast import kinds


class PlateKind(kinds.Choice):
    """The name of a plate, a drawing's file, or a Shape."""

    metavar = "SHAPE"
    takes_file = True

    def __init__(self) -> None:
        plain = "contour", "rectangle", "rounded", "circle"
        super().__init__(*plain, "heart", "star", "bone", "hexagon", "ring", "none")
        self.expects += ", or an SVG file"
        self.annotation += " | Shape | FilePath"

    def check(self, value: Any) -> str | gc.Shape:
        if isinstance(value, gc.Shape):
            return value
        named = os.fsdecode(value)
        return named if named.lower().endswith(".svg") else str(super().check(value))

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        plate = self.check(value)
        return move(plate) if isinstance(plate, str) and plate not in self.names else value


class IconKind(kinds.Kind):
    """The file of a drawing or a picture, an emoji, or a Shape."""

    expects = "an SVG or a picture's file, an emoji or a Shape"
    metavar = "ICON"
    annotation = "Shape | FilePath"
    takes_file = True

    def check(self, value: Any) -> str | gc.Shape:
        return value if isinstance(value, gc.Shape) else os.fsdecode(value)

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        icon = self.check(value)
        return move(icon) if isinstance(icon, str) and self.is_file(icon) else value

    @staticmethod
    def is_file(icon: str) -> bool:
        """Return whether these characters name a file. No emoji has a letter, a dot or a slash."""
        return bool(re.search(r"[A-Za-z./\\]", icon))


class BackStyleKind(kinds.Choice):
    """Sunk or inlaid. The words that `style` has for the same are taken too."""

    def __init__(self) -> None:
        super().__init__("sunk", "inlaid")

    def check(self, value: Any) -> Any:
        synonyms = {"engraved": "sunk", "inlay": "inlaid"}
        return super().check(synonyms.get(str(value).lower(), value))
