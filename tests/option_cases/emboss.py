import glyphcast as gc
from option_cases import Case, saved, shared

CASES = (
    shared.text(1)
    | shared.solid(1)
    | shared.DRAPE
    | {
        "onto": Case(gc.extrude(gc.Shape.circle(60), depth=9)),
        "engrave": Case(True),
        "inlay": Case(True, color="red"),
        "nozzle": Case(0.01, reported=True),
        "compact": Case(True),
        "slicer": Case("bambu", color="red"),
    }
)


def made(text, reported=False, **keywords):
    piece = gc.emboss(text, **{"onto": shared.BLOCK} | keywords)
    return saved(piece, ".glb", ".3mf"), reported and piece.report()
