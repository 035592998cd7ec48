import glyphcast as gc
from option_cases import shared

CASES = shared.text(10) | shared.solid(10) | shared.DRAPE


def made(text, **keywords):
    return gc.drape(text, shared.BLOCK, **keywords)
