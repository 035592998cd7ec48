"""The floor or the wall. It has no colour and no edge: it is only the shadows and the glow on it.

They are worked out in a small picture, seen from straight above it. Sharp shadows are sorted by how
far they are from what casts them, and each sort is blurred by its own amount, so that a shadow is
crisp at a letter's foot and soft at its head.
"""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.gl.labels.passes import Blend, Pass, Plane, Target, blank, program, size_of
from glyphcast.rendering.blur import blurred, filling, screen_program, shares_of
from glyphcast.rendering.motion.animations import STILL
from glyphcast.rendering.stage import Stage

ALBEDO = 0.5
AMBIENT_WEIGHT = 0.6  # how much light the environment gives the floor, beside the lamps
GLOW_MARGIN = 1.5  # ems, beyond the shadows
MIRROR_DARKNESS = 0.6  # A glossy floor scatters less light, so its shadows are fainter.

# The light that a thin tube throws on a plane falls off as 1 / r ** 3. These Gaussians add up to
# that: each has a deviation, in units of the tube's distance, and a strength.
_FALLOFF = (0.55, 0.2), (1.2, 0.34), (2.7, 0.28), (6.0, 0.18)


class Floor:
    """The passes for a stage's floor or wall.

    `emission` is that of the brightest material, and `is_clear` says that some may let light by.
    """

    def __init__(self, stage: Stage, box: Floats, emission: float, is_clear: bool) -> None:
        self._is_clear = is_clear
        self._stage = stage
        self._emission = emission
        self._is_wall = stage.floor_kind == "wall"
        along, up = (1, 2) if self._is_wall else (2, 1)
        self.normal = np.eye(3)[up]
        self._gap, self._tallest = stage.bounds[:, up] - box[0, up]

        margin = GLOW_MARGIN if emission else 0
        sides = np.ptp(box, axis=0)[[0, along]] + 2 * margin
        from_floor = np.zeros((4, 4))
        from_floor[[0, along, up], [0, 1, 2]] = np.append(sides, 1)
        from_floor[:, 3] = *(box[0] - margin * (1 - self.normal)), 1
        if self._is_wall:  # Its picture is seen from behind, where x runs the other way.
            from_floor[:, 3] += from_floor[:, 0]
            from_floor[:, 0] *= -1
        self.uniforms = {"u_from_floor": from_floor, "u_to_floor": np.linalg.inv(from_floor)}

        self.shade = blank(*_size(sides, stage))
        """The floor from above, as shade.frag draws it."""
        self._pixels_to_the_em = float(np.mean(size_of(self.shade) / sides))
        self._fade = (0.6 + margin) / sides

        # A view from behind the floor sees what is nearest to it. Its depths span twice this.
        self._depth = self._tallest + 1
        to_clip = np.diag([2, 2, 1 / self._depth, 1])
        to_clip[:2, 3] = -1
        self._from_behind = {"u_matrix": to_clip @ self.uniforms["u_to_floor"]}
        width, height = size_of(self.shade)
        self._fine_size = 2 * width, 2 * height  # Strokes are thin.

    def baking(self, shadow_maps: Plane, casting: Pass, glowing: Pass | None) -> list[Pass]:
        """Return the passes that draw `shade`.

        `casting` draws the subject's depths, and `glowing` the light that it gives off.
        """
        heights = Target(*self._fine_size, depth=True)
        whole = 0, 0, *heights.size
        defines = {}
        textures: dict[str, Plane] = {}
        if glowing:
            light = blank(*heights.size)
            looking = self._seen_from_behind(glowing)._replace(
                target=(light, whole), depths=heights
            )
            spreading, textures["u_glow"] = self._glow(light)
            passes = [looking, *spreading]
            defines["GLOWS"] = 1
        else:
            passes = [self._seen_from_behind(casting)._replace(target=(heights, whole))]
        shadow_passes, shadow_textures, sharp_share = self._shadows(shadow_maps, heights)

        # From above, only a part of what glows shows: least of letters that stand on their edges.
        unseen = 1.6 if self._is_wall or self._tallest < 0.4 else 3.6
        finish = filling(
            self.shade,
            screen_program("shade", **defines),
            textures | shadow_textures,
            u_sharp_share=sharp_share,
            u_ambient_share=self._ambient_share(),
            u_fade=self._fade,
            u_darkness=MIRROR_DARKNESS if self._stage.floor_kind == "mirror" else 1,
            u_glow_gain=ALBEDO * unseen * self._emission,
        )
        return [*passes, *shadow_passes, finish]

    def layer(self, defines: dict[str, Any], textures: dict[str, Plane]) -> Pass:
        """Return the pass that lays `shade` under what has been drawn."""
        return Pass(program("floor", defines), 6, textures, {}, blend=Blend.UNDER)

    def _ambient_share(self) -> float:
        """Return the share of the floor's light, by the subject, that comes from all round."""
        stage = self._stage
        whole = ambient = AMBIENT_WEIGHT * stage.options.ambient
        for lamp in stage.lamps:
            way = lamp.place[:3] - stage.bounds.mean(0) * lamp.place[3]
            distance = max(float(np.linalg.norm(way)), 0.1)
            whole += lamp.light.mean() * max(way @ self.normal, 0) / distance**3
        return ambient / max(whole, 1e-4)

    def _seen_from_behind(self, step: Pass) -> Pass:
        return step._replace(uniforms=step.uniforms | self._from_behind)

    def _shadows(
        self, shadow_maps: Plane, heights: Plane
    ) -> tuple[list[Pass], dict[str, Plane], Floats]:
        """Return the passes, the soft and the sharp shadows, and the share of the sharp ones."""
        lamps, scale = self._stage.lamps, self._pixels_to_the_em
        softness = max((lamp.softness for lamp in lamps), default=0)
        widest = max(self._tallest * softness, 4 / scale)
        sharpest = max(0.5 * self._gap * softness, 0.9 / scale)
        penumbras = np.geomspace(min(sharpest, widest / 2), widest, 3)
        # The light from all round is lost most at the foot, and somewhat as far as a thing is tall.
        reach = 0.45 * min(max(self._tallest - self._gap, 0.2), 1)
        contact = (0.02 + 0.6 * self._gap, 0.3), (0.07 + self._gap, 0.3), (reach + self._gap, 0.4)
        mixtures = [[(ems * scale, 1.0)] for ems in penumbras]
        mixtures.append([(ems * scale, strength) for ems, strength in contact])
        shares = shares_of(mixtures)

        sharp = blank(*size_of(self.shade))
        finding = filling(
            sharp,
            screen_program("blockers", LAMPS=len(lamps), ROUNDS=4 if self._is_clear else 1),
            {"u_shadows": shadow_maps, "u_heights": heights},
            u_depth=self._depth,
            u_penumbras=penumbras,
            u_contact=0.6,
            u_floor_ambient=AMBIENT_WEIGHT * self._stage.options.ambient,
        )
        blurring, soft = blurred(sharp, shares, np.uint8)
        return [finding, *blurring], {"u_soft": soft, "u_sharp": sharp}, shares[0]

    def _glow(self, light: Plane) -> tuple[list[Pass], Plane]:
        """Return the passes that spread the light of what glows over the floor, and the result."""
        distance = self._gap + min((self._tallest - self._gap) / 2, 0.3)
        pixels = 2 * self._pixels_to_the_em * distance
        shares = shares_of([[(times * pixels, strength) for times, strength in _FALLOFF]] * 3)
        shares[1] += shares[0]
        return blurred(light, shares, np.float16)


def _size(sides: Floats, stage: Stage) -> tuple[int, int]:
    """Return the pixels of a picture of a floor's shadows, which are soft, and so need few."""
    count = min(max(np.prod(stage.options.pixels) / 24, 16_000), 150_000)
    if stage.floor_kind == "wall":  # It is seen square on.
        count *= 2
    if stage.animation is STILL:  # It is looked at for longer, and drawn only once.
        count *= 3
    pixels_to_the_em = (count / sides.prod()) ** 0.5
    width, height = (sides * pixels_to_the_em / 16).round().clip(1, 128).astype(int) * 16
    return int(width), int(height)
