"""The installed fonts, for the picker."""

import io
import unicodedata
from functools import lru_cache

from glyphcast.atlases.rasterize import rasterize
from glyphcast.core.errors import FontError
from glyphcast.font.fallback import has_color_pictures
from glyphcast.font.font import Font
from glyphcast.font.match import fonts
from glyphcast.io import png

_SAMPLE = "Hamburgefonts 123"


def names() -> list[str]:
    """Return the name of every installed face that a solid can be made from."""
    faces = (face for face in fonts() if face.outlines or has_color_pictures(face))
    found = (f"{f.family} {style}" for f in faces for style in f.instances or [f.style])
    return list(dict.fromkeys(found))


@lru_cache(512)
def sample(name: str) -> bytes:
    """A PNG of some words in an installed face, or else of its first letters."""
    if (font := Font.find(name)) is None:
        raise FontError(f"no installed font is called {name!r}.")
    text = _SAMPLE
    if font.unmapped(set(text)):
        chars = (chr(code) for code in sorted(font.shaper.face.unicodes) if code > 255)
        text = "".join([char for char in chars if unicodedata.category(char)[0] in "LS"][:12])
    pixels = rasterize(text, font=font, size=44, fallback=()).pixels
    inked = pixels[..., 3].max(1).nonzero()[0]
    png.write(file := io.BytesIO(), pixels[inked[0] : inked[-1] + 1] if len(inked) else pixels)
    return file.getvalue()
