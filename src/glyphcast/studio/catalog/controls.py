"""The description of a product's controls, from which the page builds its panel."""

from dataclasses import MISSING
from functools import cache
from typing import Any

from glyphcast.core import kinds
from glyphcast.core.options import Option
from glyphcast.extrusion.outline_layers import OutlineLayersKind
from glyphcast.jobs.registry import maker
from glyphcast.jobs.spelling import Typed, typed_as
from glyphcast.mesh.materials import PRESETS, TINTS, MaterialKind
from glyphcast.studio.catalog.clashes import clashes_of
from glyphcast.studio.catalog.sections import first_sections, other_groups
from glyphcast.studio.catalog.wording import choice_label, search_words, wording_of
from glyphcast.studio.offered import HOLDERS, offered

_WIDGETS_BY_NAME = {"icon": "icon", "ranges": "ranges"}
_WIDEST_SLIDER = 400  # A kind's own limits make a slider only if they are no farther apart.


@cache
def catalog_of(make: str) -> dict[str, Any]:
    """Return a product's texts, controls and sections. `page/controls/catalog.js` has the form."""
    controls = {
        f"{holder}.{name}": {"holder": holder, "name": name} | _control(make, name, option)
        for holder in HOLDERS
        for name, option in offered(make, holder).items()
    }
    texts = _texts(make)
    placed = {f"options.{name}" for name in texts if name}
    sections = []
    for is_first, titled in ((True, first_sections(make)), (False, other_groups(make))):
        for title, keys in titled.items():
            own = [key for key in keys if key not in placed]
            placed.update(own)
            if own:
                sections.append({"title": title, "isFirst": is_first, "keys": own})
    return {"texts": texts, "controls": controls, "sections": sections, "clashes": clashes_of(make)}


def _texts(make: str) -> list[str | None]:
    """Return the options that are typed at the top of the panel. None is the work's own text."""
    product = maker(make)
    lettered = [name for name in product.artwork_options if name != "back"]
    return [None, *lettered] if product.takes_text else [*lettered]


def _control(make: str, name: str, option: Option) -> dict[str, Any]:
    wording, kind = wording_of(make, name), option.kind
    control: dict[str, Any] = {
        "widget": _widget(name, kind),
        "label": wording.label,
        "unit": wording.unit,
        "span": wording.span,
        "inEms": wording.in_ems,
        "parts": wording.parts,
        "help": option.help.replace("`", ""),
        "searchWords": search_words(name),
        "usual": _usual(option),
        "unset": option.unset,
        "repeats": kind.repeats,
        "takesFile": kind.takes_file and not kind.repeats,
        "isWhole": isinstance(kind, kinds.Whole),
        "choices": _choices(name, kind),
    }
    if isinstance(kind, kinds.Number):
        control["span"] = _span(kind, wording.span, wording.in_ems, option.default)
    if isinstance(kind, kinds.Extent):
        control |= {"separator": "x", "parts": wording.parts or ("width", "height")}
    if isinstance(kind, kinds.Point):
        control |= {"separator": ",", "parts": wording.parts or tuple("XYZ"[: kind.count])}
    return control


def _usual(option: Option) -> Typed | None:
    """Return the default as it is typed, or None if it depends on other things."""
    if option.default is None or option.default is MISSING or option.default == ():
        return None
    return typed_as(option, option.default)


def _widget(name: str, kind: kinds.Kind) -> str:
    """Return the name of the widget in `page/controls/widgets.js` that edits such values."""
    if name in _WIDGETS_BY_NAME and (kind.takes_file or kind.repeats):
        return _WIDGETS_BY_NAME[name]
    if isinstance(kind, OutlineLayersKind):
        return "layers"
    if isinstance(kind, MaterialKind):
        return "material"
    if isinstance(kind, kinds.Listed) and isinstance(kind.each, kinds.ColorKind):
        return "colors"
    if isinstance(kind, kinds.Extent | kinds.Point):
        return "numbers"
    if kind.repeats:
        return "text"
    if hasattr(kind, "names"):
        return "choice"
    if kind.control == "text" and kind.takes_file and name != "path":  # A path is also typed.
        return "file"
    return "text" if kind.control == "choice" else kind.control


def _choices(name: str, kind: kinds.Kind) -> list[dict[str, Any]]:
    if not isinstance(kind, MaterialKind):
        names = getattr(kind, "names", ())
        return [{"value": choice, "label": choice_label(name, choice)} for choice in names]
    choices = []
    for preset, material in PRESETS.items():
        color = material.color or TINTS.get(preset) or TINTS["plastic"]
        sample = {"color": color.hex, "isMetal": material.metal > 0}
        choices.append({"value": preset, "label": choice_label(name, preset)} | sample)
    return choices


def _span(
    kind: kinds.Number, wanted: tuple[float, float] | None, in_ems: bool, default: Any
) -> tuple[float, float] | None:
    """Return the ends of a number's slider, which the kind takes, or None if it has no slider."""
    low = 0 if kind.zero else kind.low
    is_usual = isinstance(default, int | float) and default > 0
    if wanted and (in_ems or not is_usual or wanted[0] <= default <= wanted[1]):
        if in_ems:
            return wanted
        if max(wanted[0], low) < min(wanted[1], kind.high):
            return max(wanted[0], low), min(wanted[1], kind.high)
    if kind.high - low <= _WIDEST_SLIDER:
        return low, kind.high
    return (max(default / 4, low), min(default * 3, kind.high)) if is_usual else None
