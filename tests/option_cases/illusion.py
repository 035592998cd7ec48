import glyphcast as gc
from option_cases import Case, saved, shared

CASES = (
    shared.text(20)
    | shared.solid(20)
    | {
        "weight": Case(400),
        "features": Case({"onum": 1}, "a3", font="Open Sans", capitals=False),
        "italic": Case(True, font="Lato"),
        "kerning": Case(False, "To", capitals=False),
        "other": Case("I"),
        "capitals": Case(False, "Al"),
        "strut": Case(2, "É"),
        "thickness": Case(4),
        "margin": Case(4),
        "base_color": Case("red"),
        "nozzle": Case(8),
        "slicer": Case("bambu"),
        "compact": Case(True, suffix=".glb"),
    }
)


def made(text, suffix=".3mf", **keywords):
    piece = gc.illusion(text, **keywords)
    return saved(piece, suffix), piece.remarks()
