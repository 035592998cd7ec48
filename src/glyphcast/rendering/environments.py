"""The surroundings that light a subject and show in it: ours, by name, or a user's HDR picture.

Ours are painted in degrees. The azimuth is 0 toward +Z, where the camera stands, and 90 toward +X.
The front of a letter mirrors about 25 degrees on each side of azimuth 10 and elevation 0, so each
has a sharp horizon there. Each gives a matte front about 0.65 of full light, except `night`, and
the default lamp gives the rest.
"""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError, near_names
from glyphcast.rendering import panorama

DEFAULT = "studio"

_RGB = tuple[float, float, float]
_Stops = dict[float, _RGB | float]  # colours or greys, by elevation
_WHITE: _RGB = (1, 1, 1)
_WARM: _RGB = (1, 0.95, 0.87)
_COOL: _RGB = (0.88, 0.94, 1)


def radiance(environment: str | os.PathLike[str] | None, rows: int) -> Floats:
    """Return the linear RGB light from each of `lights.directions(rows)`.

    `environment` is one of the `NAMES`, an .hdr or .exr file, or None for the default.
    """
    name = os.fspath(environment or DEFAULT)
    if name.lower() in _PAINTERS:
        sky = _Sky(rows)
        _PAINTERS[name.lower()](sky)
        return np.asarray(np.moveaxis(sky.planes, 0, 2))
    if Path(name).suffix.lower() in panorama.SUFFIXES:
        return panorama.read(Path(name), rows)
    hint = near_names(name, NAMES) or f" Give {', '.join(NAMES)}, or an .hdr or .exr file."
    raise OptionError(f"there is no environment called {name!r}.{hint}", option="environment")


class _Sky:
    """A sphere to paint on. It is kept as a plane each of red, green and blue, which is faster."""

    def __init__(self, rows: int) -> None:
        self._step = 180 / rows
        self.elevations = 90 - (np.arange(rows, dtype=np.float32) + 0.5) * self._step
        self.azimuths = (np.arange(2 * rows, dtype=np.float32) + 0.5) * self._step - 180
        self.planes = np.zeros((3, rows, 2 * rows), np.float32)

    def _graded(self, stops: _Stops) -> Floats:
        """Return the (3, rows, 1) blend of colours or greys that are given by elevation."""
        elevations = sorted(stops)
        colors = np.array([np.broadcast_to(stops[elevation], 3) for elevation in elevations])
        channels = [np.interp(self.elevations, elevations, channel) for channel in colors.T]
        return np.asarray(np.array(channels, np.float32)[..., None])

    def _within(self, angles: Floats, low: float, high: float, edge: float) -> Floats:
        """Return 1 between two angles and 0 outside. An edge is never finer than a texel."""
        inside = np.minimum(angles - low, high - angles)
        share = (inside / max(edge, self._step) + 0.5).clip(0, 1)
        return np.asarray(share * share * (3 - 2 * share))

    def fill(self, stops: _Stops) -> None:
        """Paint everything in colours that change with the elevation."""
        self.planes[:] = self._graded(stops)

    def box(
        self,
        azimuths: tuple[float, float],
        stops: _Stops,
        color: _RGB = _WHITE,
        edge: float = 1.5,
    ) -> None:
        """Paint a soft box or a flag. `stops` has its brightness by elevation, from end to end."""
        left, right = azimuths
        across = self._within((self.azimuths - left + 45) % 360 - 45, 0, right - left, edge)
        upward = self._within(self.elevations, min(stops), max(stops), edge)
        rows = slice(upward.astype(bool).argmax(), len(upward) - upward[::-1].astype(bool).argmax())
        light = self._graded(stops) * np.array(color, np.float32)[:, None, None]
        painted = self.planes[:, rows]
        painted += (light[:, rows] - painted) * (upward[rows, None] * across)

    def glow(
        self, azimuth: float, elevation: float, size: tuple[float, float], color: _RGB
    ) -> None:
        """Add a patch of light that fades over so many degrees across and up."""
        aside = (self.azimuths - azimuth + 180) % 360 - 180
        across = np.exp(-np.minimum((aside / size[0]) ** 2, 30))
        upward = np.exp(-np.minimum(((self.elevations - elevation) / size[1]) ** 2, 30))
        self.planes += np.array(color, np.float32)[:, None, None] * upward[:, None] * across

    def ground(self, stops: _Stops, hills: float) -> None:
        """Paint all that lies under a skyline, which rises and falls by `hills` degrees."""
        turn = np.radians(self.azimuths)
        waves = ((7, 0.55, 1.0), (16, 0.35, 2.2), (29, 0.16, 0.3), (47, 0.06, 4.0))
        skyline = hills * sum(size * np.sin(count * turn + shift) for count, size, shift in waves)
        under = ((skyline - self.elevations[:, None]) / (1.3 * self._step) + 0.5).clip(0, 1)
        self.planes += (self._graded(stops) - self.planes) * under


def _studio(sky: _Sky) -> None:
    """Paint a dim room with a wide scrim in front, a key light, strips and a box overhead."""
    sky.fill({-90: 0.08, -40: 0.16, -8: 0.07, 0: 0.04, 30: 0.07, 90: 0.1})
    sky.box((-100, 110), {-30: 0.15, -14: 0.4, -0.5: 0.05, 0: 1, 7: 0.4, 20: 0.1})
    sky.box((-24, 44), {0: 4.2, 3: 2.3, 8: 1.2, 16: 0.65, 28: 0.3}, edge=1)
    sky.box((-30, 50), {-40: 0.2, -26: 0.9, -17: 1.9, -9: 0.65, -3: 0.17, 0: 0.06}, _WARM, edge=1)
    sky.box((-62, -44), {24: 8, 48: 16}, _WARM)
    sky.box((66, 73), {-16: 1.5, 40: 5}, _COOL)
    sky.box((-112, -103), {-20: 1.2, 40: 3})
    # Walls are seen at a slant, and so mirror what is behind the subject.
    sky.box((118, 136), {-32: 0.5, 38: 2.2}, _COOL)
    sky.box((-150, -132), {-32: 1.1, 10: 0.6, 30: 0.2}, _WARM, edge=8)
    sky.box((-178, -162), {-34: 0.15, -4: 0.75, 8: 0.4}, _WARM, edge=8)
    sky.box((-50, 60), {58: 1.1, 68: 0.5}, edge=2)
    # This is what the face of a piece mirrors, when it lies on its back.
    sky.box((145, 205), {8: 0.45, 24: 0.15, 40: 0.6, 55: 1.5, 74: 0.6}, edge=4)


def _horizon(sky: _Sky) -> None:
    """Paint a desert at noon: deep blue above, white at the skyline, and dark, warm ground."""
    sky.fill(
        {
            0: (2.0, 2.0, 1.95),
            3: (1.2, 1.4, 1.6),
            8: (0.55, 0.85, 1.3),
            16: (0.17, 0.42, 1.0),
            30: (0.07, 0.2, 0.7),
            50: (0.1, 0.18, 0.5),
            90: (0.4, 0.45, 0.6),
        }
    )
    sky.glow(-48, 40, (11, 9), (15, 13, 9))
    sky.glow(85, 24, (12, 7), (4, 3.6, 3))
    sky.glow(-125, 20, (12, 7), (3, 2.8, 2.5))
    # Bright cloud overhead and on both sides gives every bevel a light rim.
    sky.box((-135, 135), {52: 1.5, 80: 2.4}, _COOL, edge=6)
    sky.box((-110, -62), {0: 2.6, 45: 1.5}, _COOL, edge=6)
    sky.box((72, 125), {0: 2.6, 45: 1.5}, _COOL, edge=6)
    sky.ground(
        {
            0: (0.025, 0.016, 0.014),
            -3.5: (0.075, 0.04, 0.025),
            -9: (0.45, 0.22, 0.1),
            -16: (1.5, 1.1, 0.7),
            -22: (1.5, 1.35, 1.1),
            -32: (0.45, 0.36, 0.27),
            -55: (0.9, 0.8, 0.65),
            -90: (0.5, 0.45, 0.4),
        },
        hills=1.3,
    )


def _sunset(sky: _Sky) -> None:
    """Paint a sky that runs from gold through pink to violet, over a dark plain."""
    sky.fill(
        {
            0: (2.6, 1.8, 0.7),
            4: (1.9, 0.85, 0.3),
            10: (1.3, 0.35, 0.38),
            19: (0.5, 0.18, 0.62),
            34: (0.16, 0.16, 0.6),
            90: (0.25, 0.35, 0.7),
        }
    )
    sky.glow(-42, 9, (9, 7), (16, 11, 5))
    sky.glow(75, 38, (24, 11), (1.6, 2.2, 3.2))
    sky.ground(
        {
            0: (0.025, 0.01, 0.04),
            -5: (0.07, 0.025, 0.13),
            -11: (0.5, 0.13, 0.55),
            -19: (1.2, 0.85, 1.1),
            -30: (0.4, 0.3, 0.45),
            -50: (0.15, 0.12, 0.22),
            -90: (0.05, 0.04, 0.08),
        },
        hills=1.5,
    )


def _night(sky: _Sky) -> None:
    """Paint a dark street, with a pale skyline and a few lit signs to draw the edges."""
    sky.fill({0: (0.34, 0.38, 0.55), 7: (0.12, 0.15, 0.3), 28: (0.035, 0.045, 0.1)})
    sky.ground({0: (0.008, 0.008, 0.014), -25: (0.07, 0.06, 0.09), -60: (0.02, 0.02, 0.03)}, 0.8)
    sky.box((-58, -42), {30: 2.5, 46: 3.5}, (0.75, 0.85, 1))
    sky.box((70, 78), {-5: 1.5, 35: 2.2}, (1, 0.3, 0.65))
    sky.box((-112, -102), {-5: 1.5, 35: 2.2}, (0.2, 0.75, 1))


def _prism(sky: _Sky) -> None:
    """Paint a dark room with strips of cyan and pink light, for glass to bend."""
    cyan, pink = (0.15, 0.85, 1), (1, 0.35, 0.9)
    sky.fill({-90: (0.15, 0.5, 0.8), 0: (0.03, 0.15, 0.3), 90: (0.2, 0.5, 0.9)})
    sky.box((-35, 55), {0: 2.2, 10: 1.1, 32: 0.5}, (0.4, 0.85, 1), edge=1)
    sky.box((-35, 55), {-25: 0.9, 0: 0.25}, (0.3, 0.6, 1), edge=1)
    sky.box((-160, -105), {-60: 1.6, 60: 3.2}, cyan, edge=5)
    sky.box((100, 140), {-60: 1.6, 60: 3.2}, cyan, edge=5)
    sky.box((140, 160), {-60: 1.6, 60: 3.2}, pink, edge=5)
    sky.box((-85, -55), {-30: 2, 50: 6}, cyan)
    sky.box((74, 88), {-30: 2, 50: 6}, pink)
    sky.box((-130, 130), {58: 3, 78: 4}, _COOL, edge=4)


def _window(sky: _Sky) -> None:
    """Paint a pale room with one large window, which gives a round thing one clean highlight."""
    sky.fill({-90: (0.5, 0.44, 0.42), 0: (0.5, 0.48, 0.47), 90: (0.5, 0.5, 0.52)})
    sky.box((-100, 110), {-20: 0.48, 0: 0.03}, edge=1)
    sky.box((-100, 110), {0: 0.8, 15: 0.48}, edge=1)
    sky.box((-48, -24), {26: 14, 48: 26}, edge=3)
    sky.box((85, 120), {-25: 1.5, 35: 3.5}, _COOL, edge=10)


def _softbox(sky: _Sky) -> None:
    """Paint a white tent, with black flags that give glass its outline."""
    sky.fill({-90: 0.2, -30: 0.42, 0: 0.42, 40: 0.5, 90: 0.55})
    sky.box((-35, 55), {0: 1.7, 10: 0.9, 32: 0.5}, edge=1)
    sky.box((-35, 55), {-22: 0.5, 0: 0.14}, edge=1)
    sky.box((-68, -44), {5: 3, 52: 6})
    sky.box((60, 72), {-20: 1.8, 45: 3})
    sky.box((-125, -76), {-55: 0.02, 50: 0.02})
    sky.box((80, 128), {-55: 0.02, 50: 0.02})
    sky.box((-150, -135), {-30: 2, 45: 4})
    sky.box((138, 152), {-30: 2, 45: 4})


_PAINTERS: dict[str, Callable[[_Sky], None]] = {
    "studio": _studio,
    "horizon": _horizon,
    "sunset": _sunset,
    "night": _night,
    "softbox": _softbox,
    "window": _window,
    "prism": _prism,
}
NAMES = tuple(_PAINTERS)
