import glyphcast as gc
from option_cases import Case, shared

CASES = shared.text(16) | {"color": Case("red"), "background": Case("red"), "padding": Case(3)}


def made(text, **keywords):
    raster = gc.rasterize(text, **keywords)
    return raster.pixels.tobytes(), tuple(raster.origin)
