"""How a stretch of glyphs is shaped and drawn: options resolved against a font."""

import math
import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError, near_names
from glyphcast.font.font import Features, Font
from glyphcast.font.options import FontOptions, chosen_font
from glyphcast.text.options import LetterOptions
from glyphcast.text.spans import SpanOptions

MAX_SCALE = 100  # a span's size, as a multiple or a fraction of the text's

# For a family that has no bold or no italic, as browsers do.
_FAUX_BOLD = 0.018  # ems outward
_FAUX_ITALIC = 12.0

_OPTIONAL_LIGATURES = {"liga": 0, "clig": 0}
# Features that only ever change the look. A font without `tnum`, say, may have such figures anyway.
_OTHER_FORMS = r"(ss|cv)\d\d|smcp|pcap|c2[ps]c|unic|swsh|cswh|salt|titl|a?fra?c|sups|subs|sinf|ordn"
_REGISTERED = (
    r"(ss|cv)\d\d|aalt|abv[fms]|afrc|akhn|apkn|blw[fms]|calt|case|ccmp|cfar|chws|cjct|clig|cpct|"
    "cpsp|cswh|curs|c2[ps]c|dist|dlig|dnom|dtls|expt|falt|fin[23a]|flac|frac|fwid|hal[fnt]|hist|"
    "hkna|hlig|hngl|hojo|hwid|init|isol|ital|jalt|jp(78|83|90|04)|kern|lfbd|liga|[ltv]jmo|lnum|"
    "locl|ltr[am]|mark|med[2i]|mgrk|mkmk|mset|nalt|nlck|nukt|numr|onum|opbd|ordn|ornm|palt|pcap|"
    "pkna|pnum|pre[fs]|pst[fs]|pwid|qwid|rand|rclt|rkrf|rlig|rphf|rtbd|rtl[am]|ruby|rvrn|salt|"
    "sinf|size|smcp|smpl|ssty|stch|subs|sups|swsh|titl|tnam|tnum|trad|twid|unic|valt|vapk|vatu|"
    "vchw|vert|vhal|vkna|vkrn|vpal|vrt[2r]|zero"
)


class Style(NamedTuple):
    font: Font  # that draws these glyphs
    chosen: Font  # that was asked for; `font` may be a fallback for it
    scale: float  # size, as a multiple of the layout's
    rise: float  # of the baseline, in the layout's ems
    like: tuple[float, bool]  # the weight and italic that are wanted
    options: LetterOptions
    features: dict[str, int]
    color: Color | None = None
    depth: float | None = None
    sideways: bool = False  # turned a quarter clockwise, as joined scripts are in a column

    @property
    def slant(self) -> float:
        """In degrees."""
        return self.options.slant or _FAUX_ITALIC * (self.like[1] and not self.font.italic)

    @property
    def pose(self) -> tuple[complex, float]:
        """A glyph is sheared by the second, then multiplied by the first."""
        return self.scale * (-1j if self.sideways else 1), math.tan(math.radians(self.slant))

    @property
    def boldness(self) -> float:
        """Ems of its own by which each outline moves outward."""
        return _FAUX_BOLD * (self.like[0] >= 600 and self.font.weight < 550)

    @property
    def turned_on(self) -> Features:
        """The features that the user asked for."""
        given = self.options.features
        return given and tuple(feature for feature in given if feature[1])

    @property
    def shaping(self) -> Hashable:
        """Styles that agree in this are shaped together, and so kern and join."""
        features = tuple(self.features.items())
        return self.font, self.scale, self.rise, self.sideways, features, self.options.language


def absent_features(styles: Sequence[Style]) -> list[str]:
    """Return the tags of other forms of the letters that were asked for, and that no font has."""
    fonts_by_tag: dict[str, list[Font]] = {}
    for style in styles:
        for tag, _ in style.turned_on:
            fonts_by_tag.setdefault(tag, []).append(style.font)
    return [
        tag
        for tag, fonts in fonts_by_tag.items()
        if re.fullmatch(_OTHER_FORMS, tag) and not any(tag in font.features for font in fonts)
    ]


def style_of(keywords: dict[str, Any], size: float, span: bool, bitmaps: bool) -> Style:
    """`size` is the whole text's."""
    fonts, options = FontOptions.among(keywords), LetterOptions.among(keywords)
    font = chosen_font(fonts).drawable(bitmaps)
    scale = (options.size or size) / size
    if not 1 / MAX_SCALE <= scale <= MAX_SCALE:
        raise OptionError(
            f"a span's size of {options.size:g} is out of proportion to the text's, {size:g}. "
            f"Give {size / MAX_SCALE:g} to {size * MAX_SCALE:g}."
        )
    features = {} if options.kerning else {"kern": 0}
    if options.letter_spacing:
        features |= _OPTIONAL_LIGATURES
    for tag, value in options.features:
        if tag.ljust(4) not in font.features and not re.fullmatch(_REGISTERED, tag):
            have = near_names(tag, font.features) or f" It has {' '.join(font.features) or 'none'}."
            raise OptionError(f"neither OpenType nor {font.name} has a feature {tag!r}.{have}")
        features[tag] = value
    weight = font.weight if "wght" in dict(fonts.variations) else fonts.weight or font.weight
    like = weight, bool(fonts.italic or font.italic)
    style = Style(font, font, scale, options.baseline_shift / size, like, options, features)
    if span:
        own = SpanOptions.among(keywords)
        return style._replace(color=own.color, depth=own.depth)
    return style
