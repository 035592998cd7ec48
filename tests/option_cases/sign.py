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
        "layers": Case([(1.2, "gold")], typed="1.2:gold"),
        "icon": Case("★"),
        "icon_size": Case(6, icon="★"),
        "icon_side": Case("left", icon="★"),
        "icon_at": Case((0, 14), typed="0,14", icon="★"),
        "text_at": Case((5, 2), typed="5,2", plate="rounded"),
        "hole_at": Case((-16, 4), typed="-16,4", hole=4),
        "arc": Case(30),
        "arc_side": Case("bottom", arc=30),
        "back": Case("12"),
        "back_style": Case("inlaid", back="12"),
        "braille": Case(True),
        "plate_color": Case("red"),
        "slicer": Case("bambu"),
        "parts": Case(True),
        "nozzle": Case(3),
        "compact": Case(True),
        "laser": Case(False, drawn=True),
        "centerline": Case(True, drawn=True),
        "kerf": Case(0.2, drawn=True),
    }
)


def made(text, drawn=False, **keywords):
    piece = gc.sign(text, **keywords)
    if drawn:
        return saved(piece, ".svg")
    return saved(piece, ".glb", ".3mf", ".stl"), piece.remarks()
