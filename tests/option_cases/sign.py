import glyphcast as gc
from option_cases import Case, saved, shared

CASES = (
    shared.text(14)
    | shared.solid(14)
    | {
        "plate": Case("rounded"),
        "style": Case("engraved"),
        "margin": Case(5),
        "thickness": Case(5),
        "height": Case(2),
        "plate_width": Case(50, plate="rounded"),
        "plate_height": Case(30, plate="rounded"),
        "rim": Case(1),
        "v_cut": Case(True, style="engraved"),
        "mirror": Case(True),
        "bridge": Case(2, "O", plate="rounded", style="stencil"),
        "hole": Case(4),
        "hole_side": Case("right", hole=4),
        "screw_holes": Case(3),
        "hole_wall": Case(4, hole=4),
        "magnet": Case((6, 2), "AVAV"),
        "magnets": Case(1, "AVAV", magnet=(6, 2)),
        "plate_color": Case("red"),
        "slicer": Case("bambu"),
        "parts": Case(True),
        "nozzle": Case(3),
    }
)


def made(text, **keywords):
    piece = gc.sign(text, **keywords)
    return saved(piece, ".glb", ".3mf", ".stl"), piece.remarks()
