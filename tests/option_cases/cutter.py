import glyphcast as gc
from option_cases import Case, saved
from option_cases.lightbox import lettering

CASES = lettering(80) | {
    "wall": Case(1.2),
    "height": Case(10),
    "compact": Case(True, "I"),
    "flange": Case(5),
    "flange_thickness": Case(3),
    "laser": Case(False, "I", drawn=True),
    "kerf": Case(0.2, "I", drawn=True),
}


def made(text, drawn=False, **keywords):
    piece = gc.cutter(text, **keywords)
    return saved(piece, ".svg" if drawn else ".glb"), piece.slicer, piece.remarks()
