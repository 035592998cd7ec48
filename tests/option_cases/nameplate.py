import glyphcast as gc
from option_cases import Case, shared
from option_cases.topper import PRINTED, maker

CASES = (
    shared.text(36)
    | shared.solid(36)
    | PRINTED
    | {
        "base_height": Case(8),
        "base_depth": Case(40),
        "base_color": Case("red"),
        "margin": Case(9),
        "bridge": Case(2.5, "i"),
    }
)

made = maker(gc.nameplate, 36)
