"""What a model's file holds, before anything is mended."""

from typing import NamedTuple

from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.material import Material
from glyphcast.io.records import IDENTITY

UNPAINTED = (Material("mesh"),)

BYTES_A_FACE = 2000
"""The memory that mending and embossing take for each triangle of a model."""


class Volume(NamedTuple):
    """Triangles that are meant to enclose some space."""

    vertices: Floats  # (n, 3)
    faces: Ints  # (m, 3)
    material_ids: Ints  # (m,), into the model's materials
    negative: bool = False  # is it cut from the other volumes of its object?


class ModelObject(NamedTuple):
    """One thing on the print bed."""

    volumes: list[Volume]
    transform: Floats = IDENTITY  # (4, 4), applied to column vectors


class Model(NamedTuple):
    objects: list[ModelObject]
    materials: tuple[Material, ...] = UNPAINTED
    units: str | None = None  # None if the file does not say


class UnreadableError(ValueError):
    """A file that a reader has understood well enough to say what is wrong with it."""
