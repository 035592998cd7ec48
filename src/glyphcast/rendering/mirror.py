"""A glossy floor's reflection of the subject, which fades and blurs with distance from the floor.

The subject is drawn upside down into a texture. Its depths give the height of what each pixel
shows. Those heights are blurred, so that they reach past its edges, and then choose among the
levels of a pyramid of blurs.
"""

import numpy as np

from glyphcast.gl.labels.passes import Blend, Pass, Plane, Sieve, Target, blank, size_of
from glyphcast.rendering.blur import LEVEL_BLUR, blurred, filling, halved, screen_program, shares_of
from glyphcast.rendering.motion.animations import STILL
from glyphcast.rendering.stage import Stage

_REFLECTANCE = 0.55
_MOST_PIXELS = 420_000  # in a film. A still has time for more.
_SPREAD = 0.06  # the blur of what is mirrored, as a share of its height above the floor
_MOST_BLUR = 0.04  # of the picture's shorter side
_FARTHEST = 1.6  # ems above the floor. What is higher hardly shows.


def mirror_passes(stage: Stage, subject: list[Pass]) -> tuple[list[Pass], Pass]:
    """Return the passes that draw the reflection, and one that lays it under what is drawn."""
    pixels = np.array(stage.options.pixels)
    most_pixels = _MOST_PIXELS * (2.2 if stage.animation is STILL else 1)
    scale = min((most_pixels / pixels.prod()) ** 0.5, 1)
    width, height = (max(round(side * scale), 1) for side in pixels.tolist())
    colors, depths = blank(width, height), Target(width, height, depth=True)
    upside_down = {"u_mirrored": 1.0, "u_eye": stage.view.eye * (1, -1, 1, 1)}
    near_sides = [step for step in subject if step.uniforms["u_sieve"] != Sieve.FAR_SIDES]
    passes = [
        step._replace(
            uniforms=step.uniforms | upside_down,
            target=(colors, (0, 0, width, height)),
            depths=depths,
            clears=number == 0,
        )
        for number, step in enumerate(near_sides)
    ]

    tallest = float(np.clip(1.1 * stage.bounds[1, 1], 0.5, _FARTHEST))
    pixels_to_the_em = height / (2 * stage.view.half[1])
    top_blur = min(_SPREAD * tallest * pixels_to_the_em, _MOST_BLUR * min(width, height))
    height_passes, heights = _heights(depths, tallest, top_blur)
    level_count = max(int(np.ceil(np.log2(top_blur / LEVEL_BLUR))), 1)
    halving, levels = halved(colors, level_count, np.uint8)
    passes += height_passes + halving

    soft = levels[-1]
    for number in range(level_count - 1, 0, -1):
        textures = {"u_soft": soft, "u_sharp": levels[number], "u_heights": heights}
        soft = blank(*size_of(levels[number]))
        level = LEVEL_BLUR * 2**number / top_blur
        passes.append(filling(soft, screen_program("mirror"), textures, u_level=level))

    uniforms = {
        "u_level": LEVEL_BLUR / top_blur,
        "u_reflectance": _REFLECTANCE,
        "u_box": stage.bounds * (1, -1, 1),
        "u_margin": 6 * top_blur / min(width, height),
    }
    textures = {"u_soft": soft, "u_sharp": colors, "u_heights": heights}
    layer = Pass(screen_program("mirror", BOXED=1), 6, textures, uniforms, blend=Blend.UNDER)
    return passes, layer


def _heights(depths: Target, tallest: float, top_blur: float) -> tuple[list[Pass], Plane]:
    """Return passes, and their picture of height times coverage in red, and coverage in green."""
    width, height = depths.size
    sums = blank(-(-width // 4), -(-height // 4), np.float16)
    shader = screen_program("mirror", HEIGHTS=1)
    finding = filling(sums, shader, {"u_depths": depths}, u_tallest=tallest)
    near_and_far = (2 * LEVEL_BLUR, 1.0), (max(top_blur / 2, 4), 0.05)
    blurring, heights = blurred(sums, shares_of([near_and_far] * 2), np.float16)
    return [finding, *blurring], heights
