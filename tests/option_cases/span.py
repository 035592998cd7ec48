import glyphcast as gc
from option_cases import Case, saved, shared

CASES = shared.text(1) | shared.solid(1)
CASES |= {"background": Case("gold"), "subscript": Case(True), "superscript": Case(True)}


def made(text, **keywords):
    span = gc.Span(text, **keywords)
    return saved(gc.extrude(span), ".glb"), gc.rasterize(span, size=8).pixels.tobytes()
