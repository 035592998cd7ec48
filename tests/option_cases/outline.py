import glyphcast as gc
from option_cases import saved, shared

CASES = shared.EXTRUSION


def made(text, **keywords):
    shape = gc.outline(text, **keywords)
    return saved(shape, ".svg"), shape.bounds.tolist()
