"""Choosing an installed face by name, weight and slant."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from glyphcast.core.errors import FontError, near_names
from glyphcast.font.index import InstalledFace, installed_faces

_LIKENESS = 0.85  # About one letter in seven may be wrong in a name for it to be offered.


class Match(NamedTuple):
    """A face, and where to open it if it is variable."""

    face: InstalledFace
    variations: dict[str, float]
    instance: str | None = None
    whole_family: bool = False  # was it picked from a family, rather than named?


def fonts(pattern: str = "") -> list[InstalledFace]:
    """Return the installed faces whose name holds the pattern, in which `*` and `?` are wild.

    >>> gc.fonts("noto*arabic")
    """
    wanted = f"*{_key(pattern).replace('[', '[[]')}*"
    faces = [
        face
        for face in installed_faces()
        if any(fnmatchcase(_key(name + face.style), wanted) for name in face.families)
    ]
    return sorted(faces, key=lambda f: (f.family.casefold(), -f.width, f.italic, f.weight))


def near_families(name: str) -> str:
    """Return a sentence to append that offers installed families with names like this, or "".

    A family is offered if the name could be a slip of the hand for it or for its first words, as
    "Lobstr" is for "Lobster Two". So is one that the name begins with, as "Lato Chunky" does.
    """
    from difflib import get_close_matches

    families = sorted({face.family for face in installed_faces()}, key=lambda f: (len(f), f))
    if offer := near_names(name, families, cutoff=_LIKENESS):
        return offer
    words = name.casefold().split() or [name]
    by_first_words: dict[str, str] = {}
    for family in families:
        family_words = family.casefold().split()
        by_first_words.setdefault(" ".join(family_words[: len(words)]), family)
    near = get_close_matches(" ".join(words), by_first_words, 1, _LIKENESS)
    offered = [by_first_words[first_words] for first_words in near]
    offered = offered or [f for f in families if name.casefold().startswith(f"{f.casefold()} ")]
    return f" Did you mean {offered[-1]!r}?" if offered else ""


def match_name(faces: list[InstalledFace], name: str, weight: float, italic: bool) -> Match | None:
    """Return the nearest face of a family, or the face or named instance that has this name.

    A packaged font is taken only if none of the system's has the name.
    """
    system = [face for face in faces if not face.packaged]
    return _named(system, name, weight, italic) or _named(faces, name, weight, italic)


def _named(faces: list[InstalledFace], name: str, weight: float, italic: bool) -> Match | None:
    wanted = _key(name)
    family = [face for face in faces if _key(face.family) == wanted]
    if not family:
        family = [face for face in faces if wanted in map(_key, face.families)]
        # A variable font's other family name may be its default instance's: Montserrat Thin.
        if any(_key(face.family + each) == wanted for face in family for each in face.instances):
            family = []
    if family:
        return at_style(
            min(family, key=lambda face: distance(face, weight, italic)), weight, italic
        )
    for face in faces:
        for instance in face.instances:
            if _key(face.family + instance) == wanted:
                return Match(face, {}, instance)
        if wanted in map(_key, (face.family + face.style, *face.full_names)):
            return Match(face, {})
    return None


def distance(face: InstalledFace, weight: float, italic: bool) -> tuple[float, ...]:
    """Return how far a face is from a style. As in CSS, width counts most, then slant."""
    can_lean = "ital" in face.axes or "slnt" in face.axes
    nearest = _nearest(face, "wght", weight, face.weight)
    return (
        not face.outlines,
        abs(_nearest(face, "wdth", 100, face.width) - 100),
        face.italic != italic and not can_lean,
        abs(nearest - weight),
        nearest if weight <= 500 else -nearest,
        face.italic != italic,
        len(face.style),
    )


def at_style(face: InstalledFace, weight: float, italic: bool) -> Match:
    """Return a family's face, moved along any axes that it has toward a style."""
    return Match(face, style_variations(face.axes.items(), weight, italic, 100), None, True)


def style_variations(
    axes: Iterable[tuple[str, list[float]]],
    weight: float | None,
    italic: bool | None,
    width: float | None,
) -> dict[str, float]:
    """Return the place on a font's axes nearest to a style. What is None is left as it is."""
    slant = None if italic is None else -12.0 * italic
    wanted = {"wght": weight, "wdth": width, "ital": italic, "slnt": slant}
    return {
        tag: float(min(max(value, low), high))
        for tag, (low, high) in axes
        # Apple's oldest variable fonts have weights and widths around 1, not on the CSS scales.
        if (value := wanted.get(tag)) is not None and (high > 10 or tag in ("ital", "slnt"))
    }


def _nearest(face: InstalledFace, tag: str, wanted: float, fixed: float) -> float:
    low, high = face.axes.get(tag, (fixed, fixed))
    return min(max(wanted, low), high)


def _key(name: str) -> str:
    """Return a name without what does not count in it: case, spaces and hyphens."""
    if not isinstance(name, str):
        raise FontError(f"a font's name is text, not {name!r}. Font.load takes a path.")
    return "".join(name.casefold().split()).replace("-", "").replace("_", "")
