"""What kind of typeface a font is, and which scripts it writes, from its own data."""

import re
from pathlib import Path
from typing import Any

import orjson

from glyphcast.font.index import InstalledFace

SCRIPTS = {
    "Latin": "Hamburgefonts",
    "Arabic": "أبجد هوز",
    "Armenian": "Հայերեն",
    "Bengali": "বাংলা",
    "Chinese": "汉字简体",
    "Chinese, traditional": "漢字繁體",
    "Cyrillic": "Кириллица",
    "Devanagari": "देवनागरी",
    "Ethiopic": "አማርኛ",
    "Georgian": "ქართული",
    "Greek": "Ελληνικά",
    "Gujarati": "ગુજરાતી",
    "Gurmukhi": "ਗੁਰਮੁਖੀ",
    "Hebrew": "עברית",
    "Japanese": "日本語のカナ",
    "Kannada": "ಕನ್ನಡ",
    "Khmer": "ខ្មែរ",
    "Korean": "한국어",
    "Lao": "ພາສາລາວ",
    "Malayalam": "മലയാളം",
    "Myanmar": "မြန်မာ",
    "Odia": "ଓଡ଼ିଆ",
    "Sinhala": "සිංහල",
    "Tamil": "தமிழ்",
    "Telugu": "తెలుగు",
    "Thai": "ภาษาไทย",
    "Tibetan": "བོད་ཡིག",
    "Vietnamese": "Tiếng Việt",
}
"""A word in each script. A font writes the script if it has the word's letters."""

# Google Fonts' categories, in the order in which they count if a family has several.
_CATEGORIES = {
    "HANDWRITING": "script",
    "MONOSPACE": "mono",
    "DISPLAY": "display",
    "SERIF": "serif",
    "SANS_SERIF": "sans",
}
_NAMES = {
    "symbols": re.compile(r"emoji|symbol|dingbat|dings|\bicons?\b"),
    "script": re.compile(r"\b(script|hand|handwriting|brush|calligraphy|chancery|marker)\b"),
    "mono": re.compile(r"\b(mono|code)\b"),
    "display": re.compile(r"\b(stencil|poster|titling)\b"),
}
_PANOSE_FAMILIES = {3: "script", 4: "display", 5: "symbols"}
_IBM_CLASSES = {9: "display", 10: "script", 12: "symbols"}


def kind_of(face: InstalledFace, tables: Any) -> str:
    """Return sans, serif, script, display, mono or symbols. `tables` is the HarfBuzz face.

    Many fonts leave their PANOSE and IBM classes empty, so a font package's category and the
    family's name count first.
    """
    categories = _categories(face)
    for category, kind in _CATEGORIES.items():
        if category in categories:
            return kind
    for kind, words in _NAMES.items():
        if words.search(face.family.casefold()):
            return kind

    os2 = tables.reference_table("OS/2").data.ljust(34, b"\0")
    ibm_class, panose_family = os2[30], os2[32]
    if stated := _PANOSE_FAMILIES.get(panose_family) or _IBM_CLASSES.get(ibm_class):
        return stated
    is_fixed_pitch = any(tables.reference_table("post").data[12:16])
    if is_fixed_pitch:
        return "mono"
    return "serif" if face.serif else "sans"


def _categories(face: InstalledFace) -> list[str]:
    """Return the categories that a font's package gives it. Other fonts have none."""
    if not face.packaged:
        return []
    try:
        facts = orjson.loads((Path(face.path).parent.parent / "metadata.json").read_bytes())
        return list(facts["category"])
    except (OSError, ValueError, KeyError, TypeError):
        return []


def lacking(probe: Any, text: str) -> str:
    """Return the characters of a text, but for spaces, that a HarfBuzz font does not map."""
    chars = dict.fromkeys("".join(text.split()))
    return "".join(char for char in chars if not probe.get_nominal_glyph(ord(char)))


def scripts_of(probe: Any) -> list[str]:
    """Return the names of the scripts that a HarfBuzz font writes."""
    return [
        name
        for name, word in SCRIPTS.items()
        if all(probe.get_nominal_glyph(ord(char)) for char in word.replace(" ", ""))
    ]
