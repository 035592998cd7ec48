"""Primitives that are compressed with Draco, in the extension KHR_draco_mesh_compression.

Of glTF's two codecs it gives the smaller files, and it is the only one that model-viewer reads
without being set up.
"""

import math
from typing import Any, NamedTuple

import DracoPy
import numpy as np

from glyphcast.core.arrays import Floats, Singles
from glyphcast.core.threads import require_memory
from glyphcast.io.gltf.buffer import NOT_DRAWN, Buffer, narrowed
from glyphcast.io.surface import Faces, Surface
from glyphcast.io.volumes import BYTES_A_FACE

EXTENSION = "KHR_draco_mesh_compression"

_STEPS_AN_EM = 4096  # A point moves by an eighth of a pixel where an em is 1,000 pixels high.
_FEWEST_STEPS = 2**11  # across a whole mesh, however small it is beside its em
_FEWEST_STEPS_THROUGH = 16  # its thinnest side, so that foil keeps a thickness
_STEPS_WITH_NO_EM = 2**15
_MOST_BITS = 24  # which is all that float32 holds
_NORMAL_BITS = 10  # Normals turn by a fraction of a degree, which a mirror does not show.
_LEAST_UV_BITS = 14
_BEST_COMPRESSION = 10
_NAMES = {
    DracoPy.AttributeType.POSITION: "POSITION",
    DracoPy.AttributeType.NORMAL: "NORMAL",
    DracoPy.AttributeType.TEX_COORD: "TEXCOORD_0",
    DracoPy.AttributeType.GENERIC: "TEXCOORD_1",
}

_Json = dict[str, Any]


class Lattice(NamedTuple):
    """The cube of points to which positions are rounded.

    A mesh's primitives share one, so that no crack opens between its materials. It has a point at
    the origin, so that letters of one size keep a common baseline and a common front.
    """

    corner: Floats  # (3,), the lowest
    width: float
    bits: int

    @property
    def step(self) -> float:
        """The distance between neighbouring points."""
        return self.width / ((1 << self.bits) - 1)

    @classmethod
    def around(cls, surface: Surface, scale: float) -> "Lattice":
        """Return the lattice for a surface whose lengths are multiplied by `scale`."""
        low, high = surface.bounds * scale
        sides = [side for side in (high - low).tolist() if side] or [1.0]
        extent = max(sides)
        em = getattr(surface, "em", 0) * scale
        step = em / _STEPS_AN_EM if em else extent / _STEPS_WITH_NO_EM
        while extent / step < _FEWEST_STEPS or min(sides) / step < _FEWEST_STEPS_THROUGH:
            step /= 2
        step = max(step, extent / (2**_MOST_BITS - 4))
        bits = math.ceil(math.log2(extent / step + 3))
        return cls(np.floor(low / step) * step, step * (2**bits - 1), bits)


def primitive(
    buffer: Buffer, attributes: dict[str, Singles], faces: Faces, lattice: Lattice
) -> _Json:
    """Add compressed triangles to the buffer, and return their primitive, with no material."""
    uvs, second_uvs = attributes.get("TEXCOORD_0"), attributes.get("TEXCOORD_1")
    data = DracoPy.encode(
        attributes["POSITION"],
        faces,
        compression_level=_BEST_COMPRESSION,
        quantization_bits=lattice.bits,
        quantization_range=lattice.width,
        quantization_origin=lattice.corner.tolist(),
        normals=attributes["NORMAL"].astype(np.float64),
        normal_quantization_bits=_NORMAL_BITS,
        tex_coord=None if uvs is None else uvs.astype(np.float64),
        tex_coord_quantization_bits=max(lattice.bits, _LEAST_UV_BITS),
        generic_attributes=None if second_uvs is None else {0: second_uvs},
    )

    # Draco merges, splits and moves points, and the accessors must describe what comes out.
    decoded = DracoPy.decode(data)
    accessors, draco_ids = {}, {}
    for attribute in decoded.attributes:
        name = _NAMES[attribute["attribute_type"]]
        values = attribute["data"].astype(np.float32)
        accessors[name] = buffer.described(values, bounded=name == "POSITION")
        draco_ids[name] = attribute["unique_id"]
    indices = narrowed(decoded.faces.ravel(), len(decoded.points))
    stream = {"bufferView": buffer.view(data, NOT_DRAWN), "attributes": draco_ids}
    return {
        "attributes": accessors,
        "indices": buffer.described(indices),
        "extensions": {EXTENSION: stream},
    }


def expand(document: _Json, binary: bytes) -> Buffer:
    """Give a document's compressed primitives plain accessors, and return its new buffer.

    Only positions and triangles are kept.
    """
    buffer = Buffer()
    buffer.view(binary, NOT_DRAWN)  # so that the document's own views still find their bytes
    buffer.accessors, buffer.views = document["accessors"], document["bufferViews"]
    for mesh in document["meshes"]:
        for part in mesh["primitives"]:
            stream = part.get("extensions", {}).pop(EXTENSION, None)
            if stream is None:
                continue
            face_count = buffer.accessors[part["indices"]]["count"] // 3
            require_memory(face_count * BYTES_A_FACE, "Simplify the model.")
            view = buffer.views[stream["bufferView"]]
            start = view.get("byteOffset", 0)
            decoded = DracoPy.decode(binary[start : start + view["byteLength"]])
            positions = buffer.accessor(decoded.points.astype(np.float32), bounded=True)
            part["attributes"] = {"POSITION": positions}
            part["indices"] = buffer.accessor(decoded.faces.astype(np.uint32).ravel())
    document["buffers"][0]["byteLength"] = buffer.length
    return buffer
