import glyphcast as gc
from option_cases import saved, shared

CASES = shared.text(1) | shared.solid(1) | shared.CHARSET


def made(text, **keywords):
    return saved(gc.kit(**{"chars": text} | keywords), ".glb")
