"""What a notebook shows of a rendering."""

import base64
import io
from html import escape

from glyphcast.core.arrays import Pixels
from glyphcast.core.display import Bundle
from glyphcast.core.errors import MissingError
from glyphcast.io import png
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.sketch import sketch
from glyphcast.rendering.stage import Stage

VIEW_PIXELS = (720, 400)
"""The size in which a mesh or a product is shown."""


def bundle(rendering: Rendering, can_turn: bool) -> Bundle:
    """Return the picture or, for a film or what can be turned, the viewer on top of the picture.

    A site that strips scripts, and a notebook that is not trusted, drop the viewer's frame and
    keep the picture under it.
    """
    pixels: Pixels | None
    try:
        pixels = rendering.pixels
    except MissingError:
        if rendering.options.raytrace:
            raise
        can_turn = True  # The browser has WebGL, even if Python has no OpenGL.
        pixels = sketch(rendering.subject) if isinstance(rendering.subject, Stage) else None

    shown, still = {}, ""
    if pixels is not None:
        png.write(file := io.BytesIO(), pixels)
        shown["image/png"] = base64.b64encode(file.getvalue()).decode()
        source = f"data:image/png;base64,{shown['image/png']}"
        still = f'<img alt="{escape(repr(rendering))}" style="width:100%" src="{source}">'

    width, height = rendering.options.pixels
    viewer = ""
    if can_turn or (rendering.animated and not rendering.options.raytrace):
        cover = "position:absolute;left:0;top:0;width:100%;height:100%;border:0"
        page = escape(rendering.html(kit=False))
        viewer = f'<iframe sandbox="allow-scripts" style="{cover}" srcdoc="{page}"></iframe>'
    box = f"position:relative;max-width:{width}px;aspect-ratio:{width}/{height};line-height:0"
    return shown | {"text/html": f'<div style="{box}">{still}{viewer}</div>'}
