import glyphcast as gc
from option_cases import Case, saved, shared

PRINTED = {"slicer": Case("bambu", suffix=".3mf"), "nozzle": Case(9), "thickness": Case(5)}
PRINTED |= {"compact": Case(True)}
CUT = {"laser": Case(False, suffix=".svg"), "kerf": Case(0.2, suffix=".svg")}
JOINED = {"line_spacing": Case(0.3, shared.LINES)}  # Wider spacings are closed up.

CASES = (
    shared.text(40)
    | shared.solid(40)
    | PRINTED
    | CUT
    | JOINED
    | {
        "sticks": Case(1),
        "stick_length": Case(50),
        "stick_width": Case(3),
        "bridge": Case(4, "A V"),
    }
)


def maker(product, size):
    """Return a `made` that letters in the font and at the size that the shared cases expect."""

    def made(text, suffix=".glb", **keywords):
        if keywords.keys().isdisjoint(("cap_height", "ink_width", "ink_height")):
            keywords.setdefault("size", size)
        piece = product(text, **{"font": "Open Sans"} | keywords)
        return saved(piece, suffix), piece.remarks()

    return made


made = maker(gc.topper, 40)
