"""What the cases of `TextBatch` and of labels share."""

from functools import cache

import numpy as np

from glyphcast.gl import TextBatch, headless, pixel_matrix
from option_cases import Case, shared

SIZE = 160, 120
START = {"position": (50, 70)}
CASES = shared.text(16) | {
    name: Case(case.value, case.text, mode="mesh", **case.others)
    for name, case in shared.solid(16).items()
}
CASES |= {
    name: Case(case.value, mode="msdf", **case.others) for name, case in shared.effects(16).items()
}
CASES |= {
    "flat_walls": Case(True, "O", mode="mesh", quality=8, depth=9),
    "position": Case((60, 60)),
    "transform": Case(np.diag([2.0, 1, 1, 1])),
    "background": Case("navy"),
    "padding": Case(20, background="navy"),
    "radius": Case(0, background="navy"),
    "offset": Case((5, 9)),
    "rotation": Case(30),
    "visible": Case(False),
    "clip": Case((0, 0, 56, 120)),
    "priority": Case(2, has_rival=True),
    "billboard": Case(True, is_turned=True),
    "screen_size": Case(True, is_turned=True),
}


@cache
def turned_view():
    """Return a matrix that looks at the pixels' plane from aside and from afar."""
    turn = np.array([[0.6, 0, 0.4, 0], [0, 0.7, 0.3, 0], [-0.4, -0.3, 0.6, 0], [0, 0, 0, 1]])
    return pixel_matrix(*SIZE) @ turn


def maker(fill):
    """Return a `made` that draws the batch that `fill(mode, text, keywords)` returns."""

    def made(text, mode="vector", is_turned=False, has_rival=False, **keywords):
        context = headless()
        try:
            context.simple_framebuffer(SIZE).use()
            context.clear(0.3, 0.3, 0.3, 1)
            batch = fill(mode, text, START | keywords)
            if has_rival:
                batch.declutter = True
                batch.add("Rival", priority=1, **START)
            batch.draw(turned_view() if is_turned or mode == "mesh" else None)
            pixels = context.fbo.read()
            batch.release()
            return pixels
        finally:
            context.release()

    return made


def as_defaults(mode, text, keywords):
    batch = TextBatch(mode=mode, **keywords)
    batch.add(text)
    return batch


def added(mode, text, keywords):
    batch = TextBatch(mode=mode)
    batch.add(text, **keywords)
    return batch


def added_many(mode, text, keywords):
    batch = TextBatch(mode=mode)
    batch.add_many([text], **keywords)
    return batch


def set_on_one(mode, text, keywords):
    batch = TextBatch(mode=mode)
    batch.add(text).set(**keywords)
    return batch


def set_on_many(mode, text, keywords):
    batch = TextBatch(mode=mode)
    batch.add_many([text]).set(**keywords)
    return batch
