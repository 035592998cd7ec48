"""Files that cards start with, made in code."""

import io
from collections.abc import Callable
from functools import cache

import numpy as np

_RADIUS, _HEIGHT, _WALL = 40, 88, 4  # millimetres
_SIDES = 96


@cache
def _mug() -> bytes:
    """Return an STL of a mug that stands on z = 0, with its handle toward +X."""
    from manifold3d import CrossSection, Manifold

    from glyphcast.io import stl
    from glyphcast.mesh.booleans import flat_shaded

    outside = Manifold.cylinder(_HEIGHT, _RADIUS, quality=_SIDES)
    inside = Manifold.cylinder(_HEIGHT, _RADIUS - _WALL, quality=_SIDES)
    ring = CrossSection.circle(5.5, 20).translate((24, 0)).revolve(48)
    handle = ring.rotate((90, 0, 0)).translate((_RADIUS, 0, _HEIGHT / 2))
    solid = (outside + handle - inside.translate((0, 0, _WALL + 1))).to_mesh()
    corners = np.array(solid.vert_properties, np.float32), np.array(solid.tri_verts, np.intp)
    file = io.BytesIO()
    stl.write(file, flat_shaded(*corners, bodies=1))
    return file.getvalue()


def _star() -> bytes:
    """Return an SVG of a golden star with five points."""
    turns = np.arange(10) * np.pi / 5
    radii = np.tile((40, 17), 5)
    corners = np.column_stack((radii * np.sin(turns), -radii * np.cos(turns)))
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in corners)
    return _svg(f'<polygon points="{points}" fill="#f5c04a"/>')


def _heart() -> bytes:
    """Return an SVG of a heart. An emoji would be drawn differently on each machine."""
    left = "C-14 30 -45 11 -45 -15C-45 -43 -11 -49 0 -23"
    right = "C11 -49 45 -43 45 -15C45 11 14 30 0 42"
    return _svg(f'<path d="M0 42{left}{right}Z"/>')


def _svg(content: str) -> bytes:
    page = 'xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100"'
    return f"<svg {page}>{content}</svg>".encode()


SAMPLES: dict[str, Callable[[], bytes]] = {"mug.stl": _mug, "star.svg": _star, "heart.svg": _heart}
"""What makes each file's bytes, by its name."""
