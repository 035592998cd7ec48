"""How a stretch of glyphs is shaped and drawn: options resolved against a font."""

import math
import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError, near_names
from glyphcast.font.font import Features, Font
from glyphcast.font.options import chosen_font
from glyphcast.text.options import LetterOptions, StyleOptions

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
    """A font, and all else that decides how some glyphs are shaped and drawn."""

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
    background: Color | None = None

    @property
    def slant(self) -> float:
        """The degrees by which the glyphs lean: as asked, or else to stand in for an italic."""
        _, wants_italic = self.like
        if wants_italic and not self.font.italic and not self.options.slant:
            return _FAUX_ITALIC
        return self.options.slant

    @property
    def pose(self) -> tuple[complex, float]:
        """A glyph's scale and turn, as a complex factor, and the shear that comes before it."""
        return self.scale * (-1j if self.sideways else 1), math.tan(math.radians(self.slant))

    @property
    def boldness(self) -> float:
        """How far each outline moves outward to stand in for a bold, in the glyph's own ems."""
        wanted_weight, _ = self.like
        return _FAUX_BOLD if wanted_weight >= 600 and self.font.weight < 550 else 0.0

    @property
    def turned_on(self) -> Features:
        """The features that the user asked for."""
        given = self.options.features
        return given and tuple(feature for feature in given if feature[1])

    @property
    def shaping(self) -> Hashable:
        """A value that is equal for styles that are shaped together, and so kern and join."""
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


def style_of(options: StyleOptions, size: float, text_size: float, bitmaps: bool) -> Style:
    """Return the style of letters of this size, within a text of `text_size`."""
    font = chosen_font(options).drawable(bitmaps)
    scale = size / text_size
    if not 1 / MAX_SCALE <= scale <= MAX_SCALE:
        raise OptionError(
            f"a span's size of {size:g} is out of proportion to the text's, {text_size:g}. "
            f"Give {text_size / MAX_SCALE:g} to {text_size * MAX_SCALE:g}.",
            option="size",
        )
    weight = font.weight
    if options.weight and "wght" not in dict(options.variations):
        weight = options.weight
    like = weight, bool(options.italic or font.italic)
    rise = options.baseline_shift / text_size
    return Style(font, font, scale, rise, like, options, _features(options, font))


def _features(options: LetterOptions, font: Font) -> dict[str, int]:
    """Return the OpenType features to shape with, or raise OptionError for an unknown tag."""
    features = {} if options.kerning else {"kern": 0}
    if options.letter_spacing:
        features |= _OPTIONAL_LIGATURES
    for tag, value in options.features:
        if tag.ljust(4) not in font.features and not re.fullmatch(_REGISTERED, tag):
            hint = near_names(tag, font.features) or f" It has {' '.join(font.features) or 'none'}."
            message = f"neither OpenType nor {font.name} has a feature {tag!r}.{hint}"
            raise OptionError(message, option="features")
        features[tag] = value
    return features
