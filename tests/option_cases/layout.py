import glyphcast as gc
from option_cases import saved, shared

CASES = shared.text(1)


def made(text, **keywords):
    return saved(gc.extrude(gc.layout(text, **keywords)), ".stl")
