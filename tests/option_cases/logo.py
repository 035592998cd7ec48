import glyphcast as gc
from option_cases import Case, saved, shared

CASES = (
    shared.text(6)
    | shared.solid(6)
    | {
        "top": Case("I"),
        "bottom": Case("I"),
        "center": Case(shared.PICTURE),
        "center_style": Case("relief", center=shared.PICTURE, center_style="trace"),
        "ring_image": Case(shared.PICTURE, None, center=shared.PICTURE),
        "key": Case("crimson", None, ring_image=shared.PICTURE),
        "diameter": Case(80),
        "ring_width": Case(15),
        "rim": Case(2),
        "separator": Case("star", bottom="I"),
        "manner": Case("rigid"),
        "ring_color": Case("red"),
        "center_color": Case("red"),
        "background": Case("red"),
        "pixels": Case((48, 48)),
        "thickness": Case(4),
        "height": Case(2),
        "nozzle": Case(3),
        "compact": Case(True),
        "laser": Case(True, drawn=True),
        "centerline": Case(True, drawn=True),
        "kerf": Case(0.2, drawn=True),
        "slicer": Case("bambu"),
    }
)


def made(text, drawn=False, **keywords):
    piece = gc.logo(**{"top": text, "pixels": (64, 64)} | keywords)
    if drawn:
        return saved(piece, ".svg")
    return saved(piece, ".glb", ".3mf", ".png"), piece.remarks()
