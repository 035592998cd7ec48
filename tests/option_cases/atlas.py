import glyphcast as gc
from option_cases import Case, saved, shared

CASES = (
    shared.text(24)
    | shared.CHARSET
    | {
        "type": Case("sdf"),
        "em_pixels": Case(20, em_pixels=24),
        "distance_range": Case(8),
        "outline": Case(2, type="bitmap"),
        "outline_color": Case("red", type="bitmap", outline=2),
        "strings": Case(["fi"]),
        "page_pixels": Case(32, "ABCDEF"),
    }
)


def made(text, **keywords):
    return saved(gc.atlas(**{"chars": text, "em_pixels": 24} | keywords), ".png")
