"""The icons for the picker, and a picture of each as the fonts at hand will make it."""

from functools import cache
from typing import Any

import icu
import numpy as np
from PIL import Image

from glyphcast.atlases.rasterize import rasterize
from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import OptionError
from glyphcast.font.font import Font
from glyphcast.font.index import OUTLINE_EMOJI
from glyphcast.studio.icon_shapes import SHAPES, shape_called
from glyphcast.text.engine import layout

_SIDE = 80  # pixels, for a screen with two of them to a CSS pixel
_AS_EMOJI = "\ufe0f"
_GROUP_STARTS = {
    "😀": "Smileys",
    "👋": "People",
    "🐵": "Nature",
    "🍇": "Food",
    "🌍": "Travel",
    "🎃": "Activities",
    "👓": "Objects",
    "🏧": "Symbols",
}
"""The first emoji of each group, in Unicode's order."""

# Unicode's names are all that ICU has, and some lack the word that people look for.
_ALSO_CALLED = {
    "love valentine": "🤍❤💕💖💘💝😍🥰🌹💌",
    "flower": "🌸🌹🌺🌻🌼🌷🪻🪷💐🏵",
    "pet paw": "🐾🦴🐕🐈🐶🐱🐰🐹🐩",
    "dog puppy": "🐾🦴🐕🐶🐩",
    "kitten kitty": "🐈🐱",
    "bunny easter": "🐰🐇🥚🐣",
    "dinosaur": "🦕🦖",
    "bird": "🕊🦅🦆🦢🦉🦩🦚🦜🐧🐤",
    "smile smiley happy": "😀😃😄😁😊🙂☺😎",
    "sad": "😢😭☹🙁😞",
    "christmas xmas santa winter": "🎄🎅🤶⛄☃❄🔔🎁🦌🌲",
    "halloween": "🎃👻💀🦇🕷🕸🧙",
    "birthday party": "🎂🎈🎉🎊🎁🥳🧁",
    "gift": "🎁🎀",
    "wedding": "💍💒👰🤵🕊💐",
    "football soccer sport": "⚽🏈🏉",
    "sport": "🏀⚾🎾🏐🏆🏅🥇",
    "music": "🎵🎶🎸🎹🎺🎻🎷🥁🎤🎧",
    "car": "🚗🚙🏎🚕",
    "plane": "✈🛩",
    "boat": "⛵🚢🚤⚓",
    "bike": "🚲🏍",
    "train": "🚂",
    "home": "🏠🏡",
    "space": "🚀🪐🌙⭐🛸👽",
    "lightning bolt": "⚡",
    "coffee tea": "☕🍵🫖",
    "diamond": "💎",
    "ladybug ladybird": "🐞",
    "school": "🎓📚✏🎒🍎",
    "king queen princess": "👑👸🤴",
}


@cache
def _emoji() -> dict[str, str]:
    """Return the group of each emoji that the font inside draws, so that any machine can."""
    font = Font.load(OUTLINE_EMOJI)
    # An icon that is a letter or a digit would be lettering, and components are no pictures.
    pictures = icu.UnicodeSet("[[:Emoji:]-[:Emoji_Component:]-[:L:]]")
    is_picture_alone = icu.UnicodeSet("[:Emoji_Presentation:]").contains
    order = icu.Collator.createInstance(icu.Locale.forLanguageTag("en-u-co-emoji"))
    groups, group = {}, ""
    for char in sorted(filter(font.glyph_id, pictures), key=order.getSortKey):
        group = _GROUP_STARTS.get(char, group)
        groups[char if is_picture_alone(char) else char + _AS_EMOJI] = group
    return groups


def _name_of(emoji: str) -> str:
    """Return Unicode's name, less the words that say only how it looks in black and white."""
    name: str = icu.Char.charName(emoji[0]).lower()
    if emoji.endswith(_AS_EMOJI):
        return name.removeprefix("heavy ").removeprefix("black ").removeprefix("white ")
    return name


def _words_for(emoji: str) -> str:
    others = (words for words, chars in _ALSO_CALLED.items() if emoji[0] in chars)
    return " ".join((_name_of(emoji), *others))


def listed() -> list[dict[str, Any]]:
    """Return the shapes and then the emoji, each with the words by which a search finds it."""
    shapes = [
        {"icon": name, "name": name, "group": "Shapes", "words": _words_for(emoji), "file": True}
        for name, emoji in SHAPES.items()
    ]
    emoji = [
        {"icon": each, "name": _name_of(each), "group": group, "words": _words_for(each)}
        for each, group in _emoji().items()
    ]
    return shapes + emoji


def picture(icon: str) -> Pixels:
    """Return a picture of a listed icon, which is black unless it has colours of its own."""
    if icon in SHAPES:
        from glyphcast.shape.drawing import Drawing
        from glyphcast.shape.rasterize import picture_of

        return picture_of(Drawing({"icon": shape_called(icon)}), (_SIDE, _SIDE), None).pixels
    if icon not in _emoji():
        raise OptionError("that is none of the icons. Reload the page.")
    # It is the font that a solid takes. If that has bitmaps, they need not be traced to be seen.
    font = layout(icon).styles[-1].font.drawable(bitmaps=True)
    drawn = Image.fromarray(rasterize(icon, font=font, size=_SIDE, fallback=()).pixels)
    return np.asarray(drawn.crop(drawn.getbbox()))
