import glyphcast as gc
from option_cases import Case, saved, shared

CASES = (
    shared.text(10)
    | shared.solid(10)
    | shared.DRAPE
    | {
        "onto": Case(gc.extrude(gc.Shape.circle(60), depth=9)),
        "engrave": Case(True),
        "nozzle": Case(3),
        "slicer": Case("bambu", color="red"),
    }
)


def made(text, **keywords):
    piece = gc.emboss(text, **{"onto": shared.BLOCK} | keywords)
    return saved(piece, ".glb", ".3mf"), piece.remarks()
