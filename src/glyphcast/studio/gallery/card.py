"""One card of the gallery: a finished design to start from."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from glyphcast.core.errors import OutputError
from glyphcast.studio.files import FileStore
from glyphcast.studio.gallery.samples import SAMPLES

EXAMPLE = "Olivia"
"""The text of a card's own work. The page puts the user's in its place."""

TEXT_OPTIONS = ("markup", "language", "direction", "fallback", "missing")
"""These say how a text is read, so they go with it from one card to the next."""

Typed = bool | float | str
"""An option's value, as it would be typed."""


@dataclass(frozen=True)
class Card:
    """A design with a plain name. `about` says in a few words what it is for."""

    name: str
    title: str
    about: str
    group: str
    make: str
    format: str
    options: Mapping[str, Typed] = field(default_factory=dict)
    picture: Mapping[str, Typed] = field(default_factory=dict)
    rows: Sequence[str] = ()
    """The names under the user's own, which make it a batch."""
    sample: str | None = None
    """The name of a file among the `SAMPLES` that its options use."""
    hue: int = 220
    """Of the colour behind its picture, in degrees of OKLCH."""
    keeps: Sequence[str] = TEXT_OPTIONS
    """Those of the `TEXT_OPTIONS` that its product has."""

    def work(self, store: FileStore) -> dict[str, Any]:
        """Return the work that it starts from, as the page holds one. Its sample is stored."""
        table: dict[str, Any] | None = None
        if self.rows:
            table = {"typed": "\n".join(("name", EXAMPLE, *self.rows)), "file": None, "edits": {}}
        files = {}
        if self.sample:
            with suppress(OutputError):  # On a full disk, the other cards must still be offered.
                files[self.sample] = store.add(self.sample, SAMPLES[self.sample]())
        return {
            "make": self.make,
            "text": "{name}" if self.rows else EXAMPLE,
            "options": _as_held(self.options),
            "picture": _as_held(self.picture),
            "batch": {},
            "table": table,
            "format": self.format,
            "files": files,
        }

    def described(self, store: FileStore) -> dict[str, Any]:
        """Return the card as `page/gallery/cards.js` takes it."""
        shown = {key: getattr(self, key) for key in ("name", "title", "about", "group", "hue")}
        return shown | {"keeps": self.keeps, "work": self.work(store)}


def _as_held(options: Mapping[str, Typed]) -> dict[str, bool | list[str]]:
    return {
        name: value if isinstance(value, bool) else [str(value)] for name, value in options.items()
    }
