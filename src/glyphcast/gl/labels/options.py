"""A label's options, other than its place, size, colour and depth."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from glyphcast.core.color import BLACK, WHITE, Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH_OR_ZERO, ColorKind, Point
from glyphcast.core.options import Options, all_declared, declared, option, refuse_unknown
from glyphcast.extrusion.options import SolidOptions
from glyphcast.gl.labels.records import COLUMNS
from glyphcast.text import engine

MAX_EFFECT = 0.5  # ems


@dataclass(frozen=True, eq=False, repr=False)
class EffectOptions(Options):
    outline: float = option(LENGTH_OR_ZERO, "The width of a line round the letters.", 0.0)
    outline_color: Color = option(ColorKind(), "Its colour.", BLACK)
    glow: float = option(LENGTH_OR_ZERO, "How far a glow reaches beyond that.", 0.0)
    glow_color: Color = option(ColorKind(), "Its colour.", WHITE)
    shadow: tuple[float, float] | None = option(Point(), "How far a shadow is moved, Y up.")
    shadow_blur: float = option(LENGTH_OR_ZERO, "How far its edge spreads.", 0.0)
    shadow_color: Color = option(ColorKind(), "Its colour.", Color(0, 0, 0, 0.6))

    def layers(self, size: float) -> list[tuple[complex, float, float, Color]]:
        """From the lowest up: an offset, how far the outline grows and is blurred, in ems."""
        if (reach := self.outline + max(self.glow, self.shadow_blur)) > MAX_EFFECT * size:
            raise OptionError(
                f"outline, with glow or shadow_blur, reaches {reach:g}. At a size of {size:g}, "
                f"give at most {MAX_EFFECT * size:g}."
            )
        grown, glow, blur = (by / size for by in (self.outline, self.glow / 2, self.shadow_blur))
        layers = [
            (complex(*self.shadow or ()) / size, grown, blur, self.shadow_color),
            (0j, grown + glow / 2, 1.5 * glow, self.glow_color),
            (0j, grown, 0.0, self.outline_color),
        ]
        return [layer for layer, on in zip(layers, (self.shadow, glow, grown)) if on]


_SOLID = {k: v for k, v in declared(SolidOptions).items() if k not in ("materials", "units")}
OPTIONS = all_declared((*engine.STAGES, EffectOptions)) | _SOLID
_LENGTHS = {"width", "fit", "cap_height", "outline_offset", "stroke", "baseline_shift", "bevel"}
_LENGTHS |= {"markup", *declared(EffectOptions)}


class LabelStyle:
    """Labels with the same options share one, and are laid out together."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.given = given
        self.layout = {"missing": "box"} | {k: v for k, v in given.items() if k in engine.OPTIONS}
        self.solid, self.effects = SolidOptions.among(given), EffectOptions.among(given)
        self.sized = not _LENGTHS.isdisjoint(given)  # must it be laid out again at another size?
        self.alone = bool(given.get("fit") or given.get("markup"))


_looks: WeakValueDictionary[Any, LabelStyle] = WeakValueDictionary()


def look_of(options: dict[str, Any]) -> LabelStyle:
    refuse_unknown(options, OPTIONS.keys() | COLUMNS)
    given = {k: OPTIONS[k].checked(k, v) for k, v in sorted(options.items()) if v is not None}
    if (look := _looks.get(key := tuple(given.items()))) is None:
        look = LabelStyle(given)
        engine.set_text("", look.layout, bitmaps=True)  # a wrong font shows now, not when drawing
        _looks[key] = look
    return look
