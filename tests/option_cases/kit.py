import glyphcast as gc
from option_cases import Case, saved, shared

CASES = shared.text(1) | shared.solid(1) | shared.MATERIAL | shared.CHARSET
CASES |= {"strings": Case(["fi"]), "back_face": Case(False)}
CASES |= {"compact": Case(True)}


def made(text, **keywords):
    return saved(gc.kit(**{"chars": text} | keywords), ".glb")
