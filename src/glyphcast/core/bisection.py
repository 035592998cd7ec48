"""Finding where a condition stops holding."""

import math
from collections.abc import Callable


def boundary(
    holds: Callable[[float], bool], good: float, bad: float, precision: float = 1e-5
) -> float:
    """Return the value nearest to `bad` at which the condition was seen to hold, or else `good`.

    Either may be the larger. The search ends when they differ by the share `precision`. Positive
    bounds are halved by ratio, so that they may lie many powers of ten apart.
    """
    least = precision * precision * abs(bad - good)
    while abs(bad - good) > max(precision * min(abs(good), abs(bad)), least):
        middle = math.sqrt(good * bad) if min(good, bad) > 0 else (good + bad) / 2
        if holds(middle):
            good = middle
        else:
            bad = middle
    return good
