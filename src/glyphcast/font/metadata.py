"""What a face says of itself: names, style, axes, instances and features."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import uharfbuzz as hb

from glyphcast.core.errors import FontError

_Reader = TypeVar("_Reader", bound=Callable[..., Any])
_Name = hb.OTNameIdPredefined


class Axis(NamedTuple):
    """An axis of a variable font."""

    tag: str
    name: str
    minimum: float
    default: float
    maximum: float


def _decoding(read: _Reader) -> _Reader:
    """Make a reader raise FontError for tags that are not ASCII, which only damage causes."""

    @wraps(read)
    def checked(*args: Any) -> Any:
        try:
            return read(*args)
        except UnicodeError:
            raise FontError("the font's tables are damaged. Download or export it again.") from None

    return cast(_Reader, checked)


@_decoding
def name(face: hb.Face, *name_ids: int) -> str:
    """Return the first of these names that the face has: in English if possible, on one line."""
    for name_id in name_ids:
        found = face.get_name(name_id) or next(
            (face.get_name(name_id, n.language) for n in face.list_names() if n.name_id == name_id),
            None,
        )
        if found:
            return "".join(filter(str.isprintable, found)).strip()
    return ""


def family(face: hb.Face) -> str:
    return name(face, _Name.TYPOGRAPHIC_FAMILY, _Name.FONT_FAMILY, _Name.POSTSCRIPT_NAME)


def style(face: hb.Face) -> str:
    return name(face, _Name.TYPOGRAPHIC_SUBFAMILY, _Name.FONT_SUBFAMILY) or "Regular"


def weight(font: hb.Font) -> float:
    stated = float(font.get_style_value(hb.StyleTag.WEIGHT))
    mislabelled = (
        stated <= 400 and not font.face.has_var_data and "Bold" in style(font.face).split()
    )
    return 700.0 if mislabelled else stated


def is_italic(font: hb.Font) -> bool:
    return any(map(font.get_style_value, (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE)))


@_decoding
def all_names(face: hb.Face, *name_ids: int) -> list[str]:
    """Return these names in every language that has them."""
    entries = (entry for entry in face.list_names() if entry.name_id in name_ids)
    return sorted({face.get_name(entry.name_id, entry.language) or "" for entry in entries} - {""})


@_decoding
def axes(face: hb.Face) -> dict[str, Axis]:
    return {
        a.tag: Axis(a.tag, name(face, a.name_id), a.min_value, a.default_value, a.max_value)
        for a in face.axis_infos
    }


@_decoding
def instances(face: hb.Face) -> dict[str, dict[str, float]]:
    """Return the named instances of a variable font, each with its place on every axis."""
    tags = [axis.tag for axis in face.axis_infos]
    return {
        name(face, instance.subfamily_name_id): dict(zip(tags, instance.design_coords))
        for instance in face.named_instances
    }


@_decoding
def features(face: hb.Face) -> tuple[str, ...]:
    """Return the tags of the OpenType features, for any script and language."""
    tags: set[str] = set()
    for table in ("GSUB", "GPOS"):
        for script in range(len(face.get_table_script_tags(table))):
            languages = range(len(face.get_script_language_tags(table, script)))
            for language in (0xFFFF, *languages):  # 0xFFFF: the script's default
                tags.update(face.get_language_feature_tags(table, script, language))
    return tuple(sorted(tags))


@_decoding
def scripts(face: hb.Face) -> list[str]:
    """Return the ISO 15924 codes of the scripts that the face has shaping rules for."""
    tags = (tag for table in ("GSUB", "GPOS") for tag in face.get_table_script_tags(table))
    return sorted({hb.ot_tag_to_script(tag) or "" for tag in tags} - {""})


def is_serif(face: hb.Face) -> bool:
    """Return whether a face has serifs, by its name, or else by its PANOSE or IBM class."""
    words = family(face).casefold()
    if "sans" in words or "gothic" in words:
        return False
    os2 = face.reference_table("OS/2").data.ljust(34, b"\0")
    named = any(word in words for word in ("serif", "naskh", "mincho", "song", "garamond"))
    ibm_class, panose_family, panose_serifs = os2[30], os2[32], os2[33]
    return named or (panose_family == 2 and 2 <= panose_serifs <= 10) or 1 <= ibm_class <= 7


def east_asian_language(face: hb.Face) -> str:
    """Return the one of ja, ko, zh-hans, zh-hant and zh-hk whose forms the face has, or ""."""
    regions = {"JP": "ja", "KR": "ko", "SC": "zh-hans", "TC": "zh-hant", "HK": "zh-hk"}
    for word in family(face).split():
        if word in regions:
            return regions[word]
    # Bits 17 to 20 of the code pages in OS/2 stand for Japan, China, Korea and Taiwan.
    pages = int.from_bytes(face.reference_table("OS/2").data[78:82]) >> 17 & 15
    return {1: "ja", 2: "zh-hans", 4: "ko", 8: "zh-hant"}.get(pages, "")
