"""python arch.py: a picture of translucent text, mapped onto an arch."""

from PIL import Image, ImageDraw, ImageFont

import glyphcast as gc

font = ImageFont.truetype(gc.Font.default().path, 200)
words = Image.new("RGBA", (1500, 260))
ImageDraw.Draw(words).text((750, 130), "Welcome home", (230, 40, 90, 150), font, anchor="mm")

gc.Picture.load(words).on_ring((1024, 1024), inner=0.62, span=170).save("arch.png")
