"""Which options cannot be given together. Setting one on the page takes the other away."""

from collections.abc import Mapping
from itertools import product as pairs
from typing import Any

from glyphcast.jobs.spelling import Typed
from glyphcast.studio.offered import HOLDERS, offered

# These are what `check_together` refuses. A condition is `name`, or `name=choice`.
_FORMS = (("bevel", "inflate tube"), ("inflate", "tube"))
_OWN = {
    "sign": (
        ("style=engraved style=stencil", "layers"),
        ("style=stencil", "back"),
        ("style=inlay style=stencil v_cut", "bevel"),
        ("plate=none", "style=engraved style=inlay style=stencil rim"),
    ),
}
_FIXED_CAMERA = "picture.camera=position"


def clashes_of(make: str) -> list[dict[str, Any]]:
    """Return each pair of conditions that is refused, as `holder.name` or `holder.name=choice`.

    A pair `isAlike` if both say one thing in two ways, so that nothing is lost with the one that
    goes. A choice is matched by its first word.
    """
    alike = [
        (f"{holder}.{name}", f"{holder}.{other}")
        for holder in HOLDERS
        for name, option in offered(make, holder).items()
        for other in option.excludes
    ]
    alike += [(_FIXED_CAMERA, f"picture.{name}") for name in ("yaw", "pitch", "zoom")]
    alike += _conditions(_FORMS)
    found = [{"pair": pair, "isAlike": True} for pair in alike]
    return found + [{"pair": pair, "isAlike": False} for pair in _conditions(_OWN.get(make, ()))]


def _conditions(table: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    return [
        (f"options.{first}", f"options.{second}")
        for firsts, seconds in table
        for first, second in pairs(firsts.split(), seconds.split())
    ]


def holds(condition: str, values: Mapping[str, Typed]) -> bool:
    """Return whether typed values, by `holder.name`, meet a condition. Zero and none are off."""
    key, _, choice = condition.partition("=")
    typed = values.get(key, False)
    if isinstance(typed, bool):
        return typed and not choice
    word = "".join(" ".join(typed).lower().split()[:1])
    if choice:
        return word == choice
    is_off = word.strip("0.") == "" or (word == "none" and key == "options.layers")
    return not is_off
