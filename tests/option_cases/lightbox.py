import glyphcast as gc
from option_cases import Case, saved, shared


def lettering(em):
    """Return the cases of the text's and the facets' options, for a product in a bold font."""
    return (
        shared.text(em)
        | shared.solid(em)
        | {
            "font": Case("Lato Black"),
            "weight": Case(900, font="Lato"),
            "italic": Case(True, font="Lato Black"),
            "kerning": Case(False, font="Lato Black"),
            "features": Case({"onum": 1}, "3", font="Open Sans"),
            "stroke": Case(0.08 * em, "I"),
            "ink_height": Case(0.6 * em),
            "align": Case("right", "II\nI"),
            "line_spacing": Case(0.9, "I\nI"),
            "balance": Case(True, "H H H H", width=3.2 * em),
            "slicer": Case("bambu", "I"),
            "nozzle": Case(3, "I"),
            "compact": Case(True, "I"),
        }
    )


CASES = lettering(150) | {
    "depth": Case(20),
    "wall": Case(3),
    "clearance": Case(0.1),
    "floor_thickness": Case(2),
    "face_thickness": Case(3),
    "cable_hole": Case(0),
    "strip": Case(40),
    "face_color": Case("red"),
    "laser": Case(False, "I", drawn=True),
    "kerf": Case(0.2, "I", drawn=True),
}


def made(text, drawn=False, **keywords):
    piece = gc.lightbox(text, **keywords)
    return saved(piece, ".svg" if drawn else ".glb"), piece.slicer, piece.remarks()
