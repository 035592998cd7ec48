import glyphcast as gc
from option_cases import saved, shared

CASES = shared.EXTRUSION | shared.BODY


def made(text, **keywords):
    return saved(gc.colliders(text, **keywords), ".glb")
