import glyphcast as gc
from option_cases import Case, saved, shared

CASES = {"key": Case("crimson"), "cutout_shape": Case("ring")}


def made(text, **keywords):
    return saved(gc.cutout(shared.PICTURE, **keywords), ".glb")
