import glyphcast as gc
from option_cases import Case, shared
from option_cases.topper import CUT, JOINED, PRINTED, maker

CASES = (
    shared.text(20)
    | shared.solid(20)
    | PRINTED
    | CUT
    | JOINED
    | {"loops": Case(1), "hole": Case(3), "hole_wall": Case(2), "bridge": Case(2)}
)

made = maker(gc.pendant, 20)
