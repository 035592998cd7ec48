import glyphcast as gc
from option_cases import Case, saved, shared

CASES = shared.text(1) | shared.solid(1) | shared.DRAPE | {"side": Case("below")}


def made(text, **keywords):
    drape = gc.drape(text, shared.BLOCK, **keywords)
    try:
        solid = saved(drape.solid(0.04, 0.02), ".glb")
    except gc.CurveError:
        if "side" not in keywords:
            raise
        solid = "It does not reach above the surface."
    return solid, drape.height
