"""The kinds of value that options take: how each is checked, typed, shown and annotated."""

import math
import numbers
import os
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

from glyphcast.core.color import CLEAR, Color, as_shares
from glyphcast.core.errors import OptionError

Control = Literal["text", "number", "switch", "choice", "color", "font"]


class Kind:
    """The values that an option takes. `check` and `parse` raise built-in errors on others.

    >>> class Even(gc.kinds.Whole):
    ...     def check(self, value):
    ...         if super().check(value) % 2:
    ...             raise ValueError
    ...         return int(value)
    """

    expects = "a value"
    """What completes the sentence "size must be ..."."""
    metavar = "VALUE"
    """What stands for the value in a command's help."""
    annotation = "Any"
    """The type of the keyword, in the names that `glyphcast/__init__.pyi` imports."""
    control: Control = "text"
    """The control that the studio shows."""
    is_numeric = False
    """Whether a comma in a table's cell is a decimal mark."""
    takes_file = False
    """Whether a value may name a file, which `relocated` then finds."""
    repeats = False
    """Whether its flag lists things by being given again."""

    def check(self, value: Any) -> Any:
        """Return the value in its stored form, which this method also takes."""
        raise TypeError

    def checked(self, name: str, value: Any) -> Any:
        """Return the value in its stored form, or raise an OptionError for the user."""
        try:
            return self.check(value)
        except OptionError as error:
            error.option = error.option or name
            raise
        except (ValueError, TypeError, OverflowError):
            message = f"{name} must be {self.expects}, not {repr(value)[:80]}."
            raise OptionError(message, option=name) from None

    def takes(self, value: Any) -> bool:
        """Return whether this is a value of the kind."""
        try:
            self.checked("", value)
        except OptionError:
            return False
        return True

    def parse(self, typed: str) -> Any:
        """Return the value that a user means by this text."""
        return typed

    def spelled(self, value: Any) -> list[str]:
        """Return what a user would type after the flag, for each time that it is given."""
        if isinstance(value, float):
            return [repr(value).removesuffix(".0")]
        return [str(value)]

    def merge(self, values: list[Any]) -> Any:
        """Return what a flag that is given several times means."""
        return values[-1]

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        """Return the value, with `move` applied to the path of any file that it names."""
        return value

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.expects}>"


class Anything(Kind):
    """An object that can be given only from Python."""

    def check(self, value: Any) -> Any:
        return value


class Number(Kind):
    """A number from `low` to `high`, or with `zero` also 0."""

    metavar = "N"
    annotation = "float"
    control = "number"
    is_numeric = True

    def __init__(self, low: float, high: float, *, zero: bool = False) -> None:
        self.low, self.high, self.zero = low, high, zero
        self.expects = f"{'0, or ' if zero else ''}a number from {low:g} to {high:g}"

    def check(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, float | int | numbers.Real):
            raise TypeError
        number = float(value)
        if not (self.low <= number <= self.high or (self.zero and number == 0)):
            raise ValueError
        return number

    def parse(self, typed: str) -> float:
        return float(typed)


class Whole(Number):
    """A whole number from `low` to `high`."""

    annotation = "int"

    def __init__(self, low: int, high: int) -> None:
        super().__init__(low, high)
        self.expects = f"a whole number from {low} to {high}"

    def check(self, value: Any) -> int:
        number = super().check(value)
        if number != math.floor(number):
            raise ValueError
        return int(number)

    def parse(self, typed: str) -> int:
        return int(typed)


LENGTH = Number(1e-9, 1e9)
LENGTH_OR_ZERO = Number(1e-9, 1e9, zero=True)
SIGNED_LENGTH = Number(-1e9, 1e9)
ANGLE = Number(-3600, 3600)
SPAN = Number(0.001, 360)
SHARE = Number(0, 1)


class Choice(Kind):
    """One of some names, in any letter case."""

    metavar = "NAME"
    control = "choice"

    def __init__(self, *names: str) -> None:
        self.names = names
        self.expects = "one of " + ", ".join(names)
        self.annotation = f"Literal[{', '.join(map(repr, names))}]"
        self._by_lower_case = {name.lower(): name for name in names}

    def check(self, value: Any) -> Any:
        if not isinstance(value, str) or value.lower() not in self._by_lower_case:
            raise ValueError
        return self._by_lower_case[value.lower()]


SIDE = Choice("top", "bottom")


class Switch(Kind):
    """True or false."""

    expects = "true or false"
    annotation = "bool"
    control = "switch"

    def check(self, value: Any) -> bool:
        if value not in (True, False):
            raise TypeError
        return bool(value)

    def parse(self, typed: str) -> bool | None:
        return {"true": True, "false": False}.get(typed.lower())

    def spelled(self, value: Any) -> list[str]:
        return [str(value).lower()]


class Words(Kind):
    """Any text."""

    expects = "text"
    metavar = "NAME"
    annotation = "str"

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise TypeError
        return value


class File(Kind):
    """The path of a file to read, which is stored as an instance of `stored`."""

    expects = "a file's path"
    metavar = "FILE"
    annotation = "FilePath"
    takes_file = True

    def __init__(self, stored: Callable[[str], Any] = str) -> None:
        self.stored = stored

    def check(self, value: Any) -> Any:
        return self.stored(os.fsdecode(value))

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        return move(os.fspath(value)) if isinstance(value, str | os.PathLike) else value


class ColorKind(Kind):
    """A colour."""

    expects = "a CSS colour such as gold or #ff8000, or three or four numbers to 1 or to 255"
    metavar = "COLOR"
    annotation = "ColorLike"
    control = "color"

    def check(self, value: Any) -> Color:
        if isinstance(value, Color):
            return Color(*map(SHARE.check, value))
        if not isinstance(value, str):
            if any(isinstance(channel, bool | str) for channel in value):
                raise TypeError
            return Color(*map(SHARE.check, as_shares(value).tolist()))
        if value.strip().lower() in ("none", "transparent"):
            return CLEAR
        from PIL import ImageColor

        return Color(*(min(channel / 255, 1.0) for channel in ImageColor.getrgb(value.strip())))

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str):
            return [value]
        color = self.check(value)
        return [color.hex if color.alpha else "none"]


class Tags(Kind):
    """OpenType tags with a number each, stored as sorted pairs."""

    metavar = "TAG=N"
    annotation = "Mapping[str, float]"

    def __init__(self, number: Number, example: str, bare: int | None = None) -> None:
        self.number, self.bare = number, bare
        self.expects = f"tags of up to four letters with a number each, such as {example}"

    def check(self, value: Any) -> tuple[tuple[str, float], ...]:
        pairs = dict(value)
        if not all(isinstance(t, str) and t.isascii() and 0 < len(t) < 5 for t in pairs):
            raise ValueError
        return tuple(sorted((tag, self.number.check(n + 0)) for tag, n in pairs.items()))

    def parse(self, typed: str) -> dict[str, float | None]:
        items = (item.partition("=") for item in typed.split(","))
        return {tag.strip(): self.number.parse(n) if sign else self.bare for tag, sign, n in items}

    def spelled(self, value: Any) -> list[str]:
        pairs: Mapping[str, float] = dict(value)
        return [",".join(f"{tag}={self.number.spelled(n)[0]}" for tag, n in pairs.items())]

    def merge(self, values: list[Any]) -> dict[str, float]:
        return {tag: number for value in values for tag, number in value.items()}


class Listed(Kind):
    """One or more of a kind. They are typed with commas between, or by repeating the flag."""

    repeats = True

    def __init__(self, each: Kind, separator: str = r",(?![^(]*\))") -> None:
        self.each, self.separator = each, separator
        self.expects, self.metavar = f"a list, each {each.expects}", each.metavar
        self.annotation = f"Sequence[{each.annotation}] | str"
        self.takes_file = each.takes_file

    def check(self, value: Any) -> tuple[Any, ...]:
        return tuple(map(self.each.check, self._items(value)))

    def _items(self, value: Any) -> list[Any]:
        if isinstance(value, str):
            return self.parse(value)
        return list(value) if type(value) in (list, tuple) else [value]

    def parse(self, typed: str) -> list[Any]:
        items = (item.strip() for item in re.split(self.separator, typed))
        return [self.each.parse(item) for item in items if item]

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str):
            return [value]
        return [self.each.spelled(item)[0] for item in self._items(value)] or ["none"]

    def merge(self, values: list[Any]) -> list[Any]:
        return [item for items in values for item in items]

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        if not self.takes_file:
            return value
        return [self.each.relocated(item, move) for item in self._items(value)]


class Extent(Kind):
    """A width and a height, or two other lengths that are typed with an x between."""

    expects = "a width and a height, such as 60x20"
    metavar = "WxH"
    annotation = "tuple[float, float]"
    is_numeric = True

    def __init__(self, side: Number | None = None, what: str = "") -> None:
        self.side = side or LENGTH
        if side:
            self.expects = f"{what}, each {side.expects}"

    def check(self, value: Any) -> tuple[float, float]:
        width, height = map(self.side.check, value)
        return width, height

    def parse(self, typed: str) -> list[float]:
        return list(map(float, typed.lower().replace("×", "x").split("x")))

    def spelled(self, value: Any) -> list[str]:
        return ["x".join(self.side.spelled(side)[0] for side in value)]


class Point(Kind):
    """Two coordinates."""

    expects = "two numbers, such as 10,-4"
    metavar = "X,Y"
    annotation = "tuple[float, float]"
    count = 2

    def check(self, value: Any) -> tuple[float, ...]:
        coordinates = tuple(map(SIGNED_LENGTH.check, value))
        if len(coordinates) != self.count:
            raise ValueError
        return coordinates

    def parse(self, typed: str) -> list[float]:
        return list(map(float, typed.split(",")))

    def spelled(self, value: Any) -> list[str]:
        return [",".join(SIGNED_LENGTH.spelled(number)[0] for number in value)]


class Vector(Point):
    """Three coordinates."""

    expects = "three numbers, such as 0,0,1"
    metavar = "X,Y,Z"
    annotation = "tuple[float, float, float]"
    count = 3
