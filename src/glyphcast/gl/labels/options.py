"""The keywords that a label takes, and the style that holds them as typed records."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from glyphcast.core.color import BLACK, WHITE, Color
from glyphcast.core.entrance import Keywords
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH_OR_ZERO, Anything, ColorKind, Point, Tags
from glyphcast.core.options import Option, Options, declared, option, refuse_unknown
from glyphcast.extrusion.options import SolidOptions
from glyphcast.text.engine import TextOptions

MAX_EFFECT = 0.5  # ems
OTHER_SIZES = "cap_height", "ink_width", "ink_height"
"""The options that set a label's size in place of `size`."""


@dataclass(frozen=True, eq=False, repr=False)
class EffectOptions(Options):
    """The effects that a distance field can draw under the letters."""

    outline: float = option(LENGTH_OR_ZERO, "The width of a line round the letters.", 0.0)
    outline_color: Color = option(ColorKind(), "The outline's colour.", BLACK, needs="outline")
    glow: float = option(LENGTH_OR_ZERO, "How far a glow reaches beyond that.", 0.0)
    glow_color: Color = option(ColorKind(), "The glow's colour.", WHITE, needs="glow")
    shadow: tuple[float, float] | None = option(Point(), "How far a shadow is moved, Y up.")
    shadow_blur: float = option(LENGTH_OR_ZERO, "How far its edge spreads.", 0.0, needs="shadow")
    shadow_color: Color = option(
        ColorKind(), "The shadow's colour.", Color(0, 0, 0, 0.6), needs="shadow"
    )

    def layers(self, size: float) -> list[tuple[complex, float, float, Color]]:
        """Return each effect's offset, growth and blur in ems, and its colour, lowest first."""
        if (reach := self.outline + max(self.glow, self.shadow_blur)) > MAX_EFFECT * size:
            raise OptionError(
                f"outline, with glow or shadow_blur, reaches {reach:g}. At a size of {size:g}, "
                f"give at most {MAX_EFFECT * size:g}."
            )
        grown = self.outline / size
        layers = []
        if self.shadow:
            offset = complex(*self.shadow) / size
            layers.append((offset, grown, self.shadow_blur / size, self.shadow_color))
        if self.glow:
            half_glow = self.glow / 2 / size
            layers.append((0j, grown + half_glow / 2, 1.5 * half_glow, self.glow_color))
        if self.outline:
            layers.append((0j, grown, 0.0, self.outline_color))
        return layers


class PropertyKind(Anything):
    """The kind of an option that changes with no new layout. `records.column` checks its values."""

    def __init__(self, annotation: str, read_as: str) -> None:
        self.annotation = annotation
        self.read_as = read_as
        """The type that one label's property gives back."""


# Each is one value, or one for each label. Iterable takes an array, and unlike ArrayLike no str.
_NUMBERS = PropertyKind("float | Iterable[float]", "float")
_SWITCHES = PropertyKind("bool | Iterable[bool]", "bool")
_ARRAYS = PropertyKind("ArrayLike", "NDArray[Any]")
_COLORS = PropertyKind("ColorLike | Sequence[ColorLike] | ArrayLike", "NDArray[Any]")
_BACKGROUNDS = PropertyKind(
    "ColorLike | Sequence[ColorLike | None] | ArrayLike", "NDArray[Any] | None"
)
_BOXES = PropertyKind("ArrayLike | Sequence[ArrayLike | None]", "NDArray[Any] | None")

PANEL_EMS: dict[str, Any] = {"padding": (0.45, 0.15), "radius": 0.35}
"""A panel's lengths, in ems, until they are given. The text's own box has room above and below."""

_PROPERTIES = {
    "position": Option(_ARRAYS, "Its place."),
    "transform": Option(_ARRAYS, "A 4x4 matrix that is applied first, about its anchor."),
    "size": Option(_NUMBERS, "The em."),
    "color": Option(_COLORS, "Its colour."),
    "depth": Option(_NUMBERS, "Along Z, for solids."),
    "billboard": Option(_SWITCHES, "Whether it faces the camera."),
    "screen_size": Option(_SWITCHES, "Whether its lengths are pixels, at any distance."),
    "background": Option(_BACKGROUNDS, "The colour of a panel behind it."),
    "padding": Option(
        _ARRAYS, "From its text to its panel's edge: a length, or x and y.", unset="0.45 by 0.15 em"
    ),
    "radius": Option(_NUMBERS, "Of its panel's corners.", unset="0.35 em"),
    "offset": Option(_ARRAYS, "Pixels by which it is moved on the screen: x, and y upward."),
    "rotation": Option(_NUMBERS, "Degrees anticlockwise, about its anchor."),
    "visible": Option(_SWITCHES, "Whether it is drawn.", unset="true"),
    "clip": Option(_BOXES, "The pixels that it may draw in: left, bottom, right and top."),
    "priority": Option(_NUMBERS, "The higher stays when a batch declutters.", unset="0"),
}
KEYWORDS = Keywords(
    {"text": TextOptions, "effects": EffectOptions, "solid": SolidOptions},
    _PROPERTIES,
    omit=("materials", "units", "tolerance", *SolidOptions.FORMS),
    defaults={"missing": "box"},
)
"""Every keyword that a label takes."""

_Method = TypeVar("_Method", bound=Callable[..., Any])


def shows_label_keywords(method: _Method) -> _Method:
    """Spell out a method's `**keywords` for `help()` and the type stubs, at no cost to a call."""
    signature = inspect.signature(method)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    vars(method)["__signature__"] = signature.replace(parameters=own + KEYWORDS.parameters())
    return method


# These options are lengths, or may hold some, so their labels cannot simply be scaled.
_LENGTHS = {
    *("width", "fit", "outline_offset", "stroke", "baseline_shift", "bevel"),
    *("markup", *OTHER_SIZES, *declared(EffectOptions)),
}


class LabelStyle:
    """A label's options, as typed records. Labels that share one are laid out together."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.given = given
        self.text = TextOptions.among(given, KEYWORDS.defaults)
        self.solid = SolidOptions.among(given)
        self.effects = EffectOptions.among(given)
        self.depends_on_size = not _LENGTHS.isdisjoint(given)
        self.sets_own_size = any(name in given for name in OTHER_SIZES)
        self.is_set_alone = self.text.is_set_alone

    def value_of(self, name: str) -> Any:
        """Return an option as a user would give it, or its default."""
        option = KEYWORDS.options[name]
        value = self.given.get(name, option.default)
        return dict(value) if isinstance(option.kind, Tags) else value

    def text_at(self, size: float) -> TextOptions:
        """Return the options that lay a label out at this size, unless they set their own."""
        return self.text if self.sets_own_size else self.text.replaced(size=size)


def refuse_two_sizes(keywords: Mapping[str, Any]) -> None:
    """Raise OptionError if the keywords set a label's size in two ways."""
    for name in OTHER_SIZES:
        if keywords.get(name) is None:
            continue
        for rival in KEYWORDS.options[name].excludes:
            if keywords.get(rival) is not None:
                message = f"{rival} and {name} both set the size. Give one of them."
                raise OptionError(message, option=name)


def refuse_unmet(keywords: Mapping[str, Any], names: Iterable[str]) -> None:
    """Raise OptionError if one of `names` needs an option that a label's keywords lack."""
    unmet = KEYWORDS.unmet(keywords)
    for name in names:
        if name in unmet:
            wanted = " or ".join(need.replace("=", " ") for need in KEYWORDS.options[name].needs)
            raise OptionError(f"{name} goes with {wanted}. Give that too.", option=name)


_styles: WeakValueDictionary[Any, LabelStyle] = WeakValueDictionary()


def style_for(keywords: Mapping[str, Any]) -> LabelStyle:
    """Return the one style that has these options, or raise OptionError."""
    refuse_unknown(keywords, KEYWORDS.options)
    given = {
        name: KEYWORDS.options[name].checked(name, value)
        for name, value in sorted(keywords.items())
        if value is not None
    }
    key = tuple(given.items())
    style = _styles.get(key)
    if style is None:
        style = LabelStyle(given)
        style.text.lay_out("", bitmaps=True)  # A wrong font shows now, and not when drawing.
        _styles[key] = style
    return style
