import glyphcast as gc
from option_cases import saved, shared

CASES = shared.EXTRUSION


def made(text, **keywords):
    return saved(gc.extrude(text, **keywords), ".glb")
