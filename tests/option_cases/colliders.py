import glyphcast as gc
from option_cases import Case, saved, shared

CASES = shared.EXTRUSION | shared.BODY | {"compact": Case(True)}


def made(text, **keywords):
    return saved(gc.colliders(text, **keywords), ".glb")
