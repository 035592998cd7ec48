"""What a ray sees once it has left the subject: the environment, the floor and the background."""

import numpy as np
from PIL import Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import srgb_to_linear
from glyphcast.rendering.tracing.floor import Floor
from glyphcast.rendering.tracing.jit import Lanes, Pictures, dr, smoothstep, with_fourth
from glyphcast.rendering.tracing.lens import Lens
from glyphcast.rendering.tracing.lighting import Sky

_BACKDROP_SIDE = 1024  # pixels, at most, of the background as glass shows it
_ROOM_SHARE = 0.35  # of the background, in what glass shows of any direction
_RING_LIGHT = 1.6
_BACKDROP_DISTANCE = 0.8  # ems behind the glass


class Scenery:
    """All that is round the subject."""

    def __init__(self, sky: Sky, floor: Floor | None, lens: Lens, background: Pixels) -> None:
        self.sky, self.floor, self._lens = sky, floor, lens
        is_plain = (background == background[0, 0]).all()
        picture = Image.fromarray(background[:1, :1] if is_plain else background)
        small = np.asarray(picture.reduce(-(-max(picture.size) // _BACKDROP_SIDE)))
        levels = srgb_to_linear(np.linspace(0, 1, 256)).astype(np.float32)
        alpha = small[..., 3:] / np.float32(255)
        self._background = Pictures([np.dstack((levels[small[..., :3]] * alpha, alpha))])

    def seen(
        self, start: Lanes, way: Lanes, roughness: Lanes, is_bent: Lanes
    ) -> tuple[Lanes, Lanes]:
        """Return the light along a ray and, apart from that, the set that shows through glass.

        The set is the background with the floor on it. A mirrored ray sees it only where the floor
        is near. A ray that `is_bent` sees it in all directions, most of all ahead, and it is
        then never tone mapped; its fourth number is the share that meets no background.
        """
        ahead = -dr.dot(way, self._lens.back)
        is_away = smoothstep(0.1, 0.7, ahead)
        share = dr.select(is_bent, dr.lerp(_ROOM_SHARE, 1, is_away), 0)
        distance = _BACKDROP_DISTANCE
        if self.floor is not None:
            distance = self.floor.distance_along(start, way)
            distance = dr.minimum(distance, 1e4)
            share = dr.maximum(share, 0.85 / (1 + 2 * dr.square(distance)))
        point = start + way * dr.minimum(distance, _BACKDROP_DISTANCE)
        background = self._background.at(self._lens.place_of(point))
        color = background.xyz
        if self.floor is not None:
            darkness, glow = self.floor.fallen(start + way * distance)
            color = color * dr.square(1 - darkness) + glow

        # Where there is no background, glass shows what is under the picture, and a mirror the sky.
        clear = dr.select(is_bent, share * (1 - background.w), 0)
        sky = self.sky.mirrored(way, roughness)
        lights = self._in_glass(sky * (1 - share), way, ahead, background)
        light = dr.select(is_bent, lights, sky * (1 - share * background.w) + color * share)
        return light, dr.select(is_bent, with_fourth(color * share, clear), 0)

    def _in_glass(self, sky: Lanes, way: Lanes, ahead: Lanes, background: Lanes) -> Lanes:
        """Return the lights that a bent ray sees, which take on some of the background's hue.

        The environment's dull walls are left out, since they would turn glass grey. And clear glass
        would vanish against a dark background, so that gets a photographer's "dark field": a ring
        of light just outside the picture, which only the edges show.
        """
        lamps = 2 * sky * dr.minimum(2 * dr.max(sky), 1)
        peak = dr.max(background.xyz)
        darkness = background.w * smoothstep(0.6, 0.1, peak)
        ring = smoothstep(0.91, 0.8, ahead) * smoothstep(0.1, 0.6, ahead) * (0.75 + 0.5 * way.y)
        hue = dr.lerp(1, (background.xyz + 0.01) / (peak + 0.01), 0.55)
        return hue * (lamps + _RING_LIGHT * self.sky.strength * ring * darkness)
