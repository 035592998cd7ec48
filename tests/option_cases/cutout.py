import glyphcast as gc
from option_cases import Case, saved, shared

CASES = {"shape": Case("ring"), "size": Case(2), "key": Case("crimson")}


def made(text, **keywords):
    return saved(gc.cutout(shared.PICTURE, **keywords), ".glb")
