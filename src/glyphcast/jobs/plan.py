"""What a design file of version 2 says beyond the thing itself: which files are wanted of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from glyphcast.core.errors import DesignError, OptionError
from glyphcast.core.files import FileResolver
from glyphcast.core.kinds import Extent
from glyphcast.core.options import Option, all_declared, refuse_unknown
from glyphcast.io.formats import FORMATS
from glyphcast.jobs.design_text import keywords_in, values_in
from glyphcast.jobs.registry import maker

KEYS = ("format", "picture", "batch", "files", "studio")
FLAT_PICTURE = ".flat.png"
"""The format of a solid's own flat picture, such as a logo has."""

_BED = Option(Extent(), "The size of a build plate, or of a sheet to cut.")


@dataclass(frozen=True)
class Plan:
    """The keys of a design file that are no options of its product. An empty plan is false."""

    format: str | None = None
    """The suffix of the file to build, with its dot, or `FLAT_PICTURE`."""
    picture: dict[str, Any] = field(default_factory=dict)
    """The keywords of `gc.render` for a picture or a film of it."""
    rows: str | None = None
    """The table of a batch, as CSV."""
    pack: tuple[float, float] | None = None
    files: dict[str, str] = field(default_factory=dict)
    """The paths of other files, by the names that the rows and the studio have for them."""
    studio: str = ""
    """JSON that only the studio reads."""

    def __bool__(self) -> bool:
        return self != Plan()

    @property
    def suffix(self) -> str | None:
        """The suffix of the file to build."""
        return self.format and "." + self.format.rpartition(".")[2]

    @classmethod
    def read(cls, keys: Mapping[str, Any]) -> "Plan":
        """Return the plan that these `KEYS` of a file describe, or raise GlyphcastError."""
        picture, batch = (keywords_in(_section(keys, name)) for name in ("picture", "batch"))
        if picture:
            picture = values_in(picture, picture_options())
        refuse_unknown(batch, ("rows", "pack"))
        rows, pack = batch.pop("rows", None), values_in(batch, {"pack": _BED}).get("pack")
        if not isinstance(rows, str | None):
            raise DesignError("rows must be a table as CSV, between triple quotes.")
        files = _section(keys, "files")
        if not all(isinstance(path, str) for path in files.values()):
            raise DesignError('each line under [files] must be like "a.svg" = "icons/a.svg".')
        bed = None if pack is None else _BED.checked("pack", pack)
        return cls(
            _format(keys.get("format")), picture, rows, bed, files, str(keys.get("studio", ""))
        )

    def keys(self) -> dict[str, Any]:
        """Return it as the keys of a file."""
        batch = {"pack": self.pack, "rows": self.rows}
        keys = {
            "format": self.format and self.format[1:],
            "picture": self.picture,
            "batch": {name: value for name, value in batch.items() if value is not None},
            "files": self.files,
            "studio": self.studio,
        }
        return {name: value for name, value in keys.items() if value}

    def relocated(self, move: FileResolver) -> "Plan":
        """Return a copy with `move` applied to each path."""
        picture = {
            name: picture_options()[name].kind.relocated(value, move)
            for name, value in self.picture.items()
        }
        files = {name: move(path) for name, path in self.files.items()}
        return replace(self, picture=picture, files=files)


def picture_options() -> dict[str, Option]:
    """Return the options that say how a thing is shown and how it moves, by keyword."""
    from glyphcast.rendering.motion.animations import AnimationOptions
    from glyphcast.rendering.options import RenderOptions

    of_render = maker("render").options
    return {name: of_render[name] for name in all_declared((RenderOptions, AnimationOptions))}


def _section(keys: Mapping[str, Any], name: str) -> dict[str, Any]:
    section = keys.get(name, {})
    if not isinstance(section, dict):
        raise DesignError(f"{name} is a section. Write [{name}], with its keys on the lines below.")
    return section


def _format(typed: Any) -> str | None:
    if typed is None:
        return None
    suffix = "." + str(typed).strip().lower().lstrip(".")
    if suffix not in (*FORMATS, FLAT_PICTURE):
        known = ", ".join(each[1:] for each in FORMATS)
        raise OptionError(f"format must be one of {known}, not {typed!r}.", option="format")
    return suffix
