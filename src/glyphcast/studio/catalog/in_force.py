"""Which of a work's controls apply, and the values in force where the user has set none."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from glyphcast.core.errors import GlyphcastError, TextError
from glyphcast.core.options import Options
from glyphcast.extrusion.options import SolidOptions
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.registry import maker
from glyphcast.jobs.spelling import Typed, given_options, typed_as
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.request import Request, bearing
from glyphcast.rendering.title_form import solid_keywords
from glyphcast.studio.catalog.clashes import clashes_of, holds
from glyphcast.studio.catalog.sections import has_picture
from glyphcast.studio.catalog.sizing import size_option, usual_number
from glyphcast.studio.catalog.wording import choice_label, wording_of
from glyphcast.studio.files import FileStore
from glyphcast.studio.offered import HOLDERS, Holder, offered
from glyphcast.studio.order import Order
from glyphcast.studio.shown import result_of

ASCII = "U+0020-007E"
_CHARACTER_SOURCES = {"chars", "ranges", "text_file", "strings"}
_NEED_THE_TEXT = ("mode", "to_variation")
_SAMPLE = "H"  # It stands in for a text that cannot be laid out.
_SELF_SIZING = ("topper", "pendant", "nameplate")  # With no size given, a long text shrinks.
# The properties of a product's own record that give a default which depends on other options.
_DERIVED = {
    "sign": {
        "thickness": "plate_thickness",
        "height": "letter_height",
        "hole_side": "side_of_hole",
    },
    "logo": {"ring_width": "band_with_rims", "rim": "rim_width"},
}
# A product takes these beside such a choice, but has no use for them.
_UNUSED = {"sign": {"plate=none": ("margin", "plate_color"), "style=stencil": ("color", "height")}}
# These stay in sight beside what they exclude, so that the user can go back to them.
_ALTERNATIVES = ("background", "background_gradient", "background_image", "hole_side", "icon_side")


def state_of(work: dict[str, Any], store: FileStore) -> dict[str, Any]:
    """Return how a work's controls stand. It answers even while a value is half typed.

    `idle` says why each control that does not apply does not, and `values` holds the defaults
    that differ from the declared ones, where None is no value. Both are by `holder.name`.
    `values` is None if the work is at fault. `resizes` says whether its width can be typed.
    """
    make = work["make"]
    given = {holder: _readable(make, holder, work[holder]) for holder in HOLDERS}
    try:
        values = _defaults(Order(work, store))
    except GlyphcastError:
        values = None
    typed = {
        f"{holder}.{name}": value for holder in HOLDERS for name, value in work[holder].items()
    }
    displaced = _displaced(make, typed)
    if values is not None:
        values |= dict.fromkeys(displaced)
    idle = {key: why for key, why in displaced.items() if key.split(".")[1] not in _ALTERNATIVES}
    for condition, names in _UNUSED.get(make, {}).items():
        if holds(f"options.{condition}", typed):
            idle |= {f"options.{name}": f"Not with {_in_words(make, condition)}." for name in names}
    idle |= _idle(make, given, work["table"] is not None)
    resizes = work["table"] is None and size_option(maker(make), given["options"]) is not None
    return {"idle": idle, "values": values, "resizes": resizes}


def _readable(make: str, holder: Holder, typed: Mapping[str, Typed]) -> dict[str, Any]:
    """Return the values that are typed. One that is not yet right still counts as given."""
    values = {}
    for name in typed.keys() & offered(make, holder).keys():
        values[name] = typed[name]
        with suppress(GlyphcastError):
            if typed[name]:
                values |= given_options(typed, {name: offered(make, holder)[name]})
    # To the user, a hole of 0 is no hole.
    return {name: value for name, value in values.items() if value != 0}


def _displaced(make: str, typed: Mapping[str, Typed]) -> dict[str, str]:
    """Return the options that cannot be given beside those that are, each with the reason."""
    found = {}
    for clash in clashes_of(make):
        for held, other in (clash["pair"], clash["pair"][::-1]):
            is_choice = "=" in other
            if holds(held, typed) and not is_choice and not holds(other, typed):
                found[other] = f"Not with {_in_words(make, held.partition('.')[2])}."
    return found


def _idle(make: str, given: Mapping[Holder, dict[str, Any]], is_batch: bool) -> dict[str, str]:
    """Return the options that would have no effect, each with the reason."""
    title = maker("render")
    if make == "render":
        options = picture = given["options"] | given["picture"]
    else:
        options = given["options"]
        picture = {name: v for name, v in given["picture"].items() if name not in _NEED_THE_TEXT}

    idle = {}
    for name in offered(make, "options"):
        idle[f"options.{name}"] = _why_idle(maker(make), name, options)
    for name in offered(make, "picture"):
        if not has_picture(make):
            idle[f"picture.{name}"] = "This has no solid to draw."
        elif make != "render" and name in _NEED_THE_TEXT:
            idle[f"picture.{name}"] = "Only for a title."
        else:
            idle[f"picture.{name}"] = _why_idle(title, name, picture)
    for name in offered(make, "batch"):
        idle[f"batch.{name}"] = "" if is_batch else "Only for a batch."
    return {key: why for key, why in idle.items() if why}


def _why_idle(product: Maker, name: str, given: Mapping[str, Any]) -> str:
    """Return why an option would have no effect beside these, or "" if it would have one."""
    trial = {name: True} | dict(given)
    if product.name == "render" and name not in bearing(trial):
        return "Not for the way in which this is drawn."
    if name not in product.without_effect(trial):
        return ""
    needs = [need for need in product.options[name].needs if need != "along"]
    return f"Goes with {' or '.join(_in_words(product.name, need) for need in needs)}."


def _in_words(make: str, condition: str) -> str:
    name, _, choice = condition.partition("=")
    label = wording_of(make, name).label
    if name == "camera" and choice == "position":
        return "a view that you have turned"
    return f"“{label}: {choice_label(name, choice)}”" if choice else f"“{label}”"


def _defaults(order: Order) -> dict[str, Typed | None]:
    """Return the defaults that follow from the look and from other options, as they are typed."""
    given = RenderOptions.among(order.picture)
    picture = given.over(given.style.picture).keywords
    found: dict[Holder, dict[str, Any]] = {"picture": picture, "options": _own_defaults(order)}
    if "background_gradient" in picture:
        picture["background"] = None
    if order.make != "render":
        picture.setdefault("floor", None)  # It depends on whether the piece lies or stands.

    values: dict[str, Typed | None] = {}
    for holder, defaults in found.items():
        options = offered(order.make, holder)
        for name in defaults.keys() & options.keys() - order.work[holder].keys():
            value = _rounded(defaults[name])
            values[f"{holder}.{name}"] = None if value is None else typed_as(options[name], value)
    return values


def _own_defaults(order: Order) -> dict[str, Any]:
    """Return the values in force of the options that say what the thing is."""
    records = order.maker.keywords.parse(order.design().effective_options())
    if order.make == "render":
        return _of_title(order, records)
    defaults = _depth(order, records)
    if order.make == "logo" and "ring_color" in order.options:
        defaults["center_color"] = order.options["ring_color"]
    if order.make in ("atlas", "kit") and _CHARACTER_SOURCES.isdisjoint(order.options):
        defaults["ranges"] = ASCII
    if order.make in _SELF_SIZING and order.table is None and "size" not in order.options:
        layout = result_of(order).layout  # The view shares this result.
        defaults["size"] = layout.size if layout else None
    for name, attribute in _DERIVED.get(order.make, {}).items():
        defaults[name] = getattr(records["options"], attribute)
    return defaults


def _depth(order: Order, records: Mapping[str, Any]) -> dict[str, Any]:
    """Return the depth of a product whose letters are plainly extruded, if their size is known."""
    option = order.maker.options.get("depth")
    solid = next((each for each in records.values() if isinstance(each, SolidOptions)), None)
    is_extruded = option is not None and option.default is None and "size" in order.maker.options
    if not (is_extruded and solid and size_option(order.maker, order.options) in ("size", None)):
        return {}
    size = order.options.get("size", usual_number(order.maker.options["size"]))
    return {"depth": _depth_of(solid, size)} if size else {}


def _depth_of(solid: SolidOptions, size: float) -> float:
    return 2 * solid.form(size).half_depth * size


def _of_title(order: Order, records: Mapping[str, Options]) -> dict[str, Any]:
    """Return a title's font, form and material, as its look gives them at its size."""
    parts: dict[str, Any] = {name: part for name, part in records.items() if name != "design"}
    look = parts["picture"].style
    parts["picture"] = parts["picture"].over(look.picture)
    parts["finish"] = parts["finish"].over(look.finish)
    request = Request(**parts)
    try:
        # Only a design's own text has had the files in its markup resolved.
        layout = request.lay_out((order.table is None and order.design().text) or _SAMPLE)
    except TextError:
        layout = request.lay_out(_SAMPLE)
    lettering = {} if "font" in order.options else dict(look.lettering)
    if look.plump and lettering:
        lettering["outline_offset"] = look.plump * layout.size
    solid = solid_keywords(layout, request)
    depth = _depth_of(SolidOptions.among(solid), layout.size)
    return {"size": layout.size, "depth": depth} | lettering | solid


def _rounded(value: Any) -> Any:
    """Return a value whose numbers have no more digits than a person would type."""
    if isinstance(value, float):
        return float(f"{value:.4g}")
    if type(value) in (list, tuple):
        return [_rounded(item) for item in value]
    return value
