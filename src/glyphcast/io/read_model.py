"""Reading the triangles of a model's file. `mesh/repair.py` makes a solid of them."""

import codecs
import io
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, distinct, ranges, rows_of, starts_of
from glyphcast.core.color import UNPAINTED, Color, linear_to_srgb
from glyphcast.core.errors import GlyphcastError, LimitError, MeshError
from glyphcast.core.material import material_of
from glyphcast.core.threads import require_memory
from glyphcast.geometry.spanning import spanning_triangles
from glyphcast.io.read_3mf import read_3mf
from glyphcast.io.volumes import BYTES_A_FACE, Model, ModelObject, UnreadableError, Volume

MAX_FILE_BYTES = 2**30
MAX_COLORS = 256  # A GLB or a PLY with more, such as a scan, is read without them.
_LARGEST_COORDINATE = 1e12
_LARGEST_IN_METRES = 2.0

_STL_HEADER_BYTES = 84
_STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
_STL_LOOP = re.compile(rb"loop" + 3 * rb"\s+vertex\s+(\S+\s+\S+\s+\S+)", re.IGNORECASE)
_OBJ_LINE = re.compile(rb"^[ \t]*([vf])[ \t]+([^#\n]*)", re.MULTILINE)
_OBJ_CONTINUATION = re.compile(rb"\\\n(?=[ \t]*[-.0-9])")
_DRACO, _MESHOPT = "KHR_draco_mesh_compression", "EXT_meshopt_compression"


def read_model(path: str | os.PathLike[str]) -> Model:
    """Return the triangles of an STL, OBJ, 3MF, GLB or PLY file, or raise `MeshError`."""
    label = repr(os.fspath(path))
    file = Path(os.path.expanduser(path))
    reader = _READERS.get(file.suffix.lower())
    if reader is None:
        raise MeshError(f"cannot read {label} as a model. Give one of {', '.join(_READERS)}.")
    try:
        size = file.stat().st_size
        if size > MAX_FILE_BYTES:
            raise LimitError(f"{label} is over 1 GiB, the limit for a model. Simplify it.")
        require_memory(12 * size, "Simplify the model.")
        data = file.read_bytes()
    except OSError as error:
        raise MeshError(f"cannot read {label}: {error.strerror}. Check the path.") from None
    try:
        with np.errstate(all="ignore"):
            return _checked(reader(data))
    except (GlyphcastError, MemoryError):
        raise
    except UnreadableError as error:
        raise MeshError(f"{label} {error}") from None
    except Exception:  # Each parser fails in its own way.
        raise MeshError(f"{label} is damaged. Export it again.") from None


def model_of(vertices: Floats, faces: Ints, units: str | None = None) -> Model:
    """Return the model that has these triangles as its only volume."""
    volume = Volume(vertices, faces, np.zeros(len(faces), np.intp))
    return Model([ModelObject([volume])], units=units)


def _checked(model: Model) -> Model:
    volumes = [volume for found in model.objects for volume in found.volumes]
    face_count = sum(len(volume.faces) for volume in volumes)
    if not face_count:
        raise UnreadableError("is damaged, or holds no triangles. Export it again, as a mesh.")
    require_memory(BYTES_A_FACE * face_count, "Simplify the model.")
    for volume in volumes:
        if volume.faces.min() < 0 or volume.faces.max() >= len(volume.vertices):
            raise UnreadableError(
                "is damaged: a face uses a vertex that it lacks. Export it again."
            )
    numbers = [volume.vertices for volume in volumes] + [found.transform for found in model.objects]
    if not all((np.abs(array) < _LARGEST_COORDINATE).all() for array in numbers):
        raise UnreadableError("is damaged: a coordinate is not a finite number. Export it again.")
    return model


def _unmarked(data: bytes) -> bytes:
    """Return text that has a byte order mark as plain bytes, and anything else as it is."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _read_stl(data: bytes) -> Model:
    if _unmarked(data[:64]).lower().startswith(b"solid"):
        data = _unmarked(data)
    # The first word does not tell text from binary: many binary files begin with "solid" too.
    stated = int.from_bytes(data[_STL_HEADER_BYTES - 4 : _STL_HEADER_BYTES], "little")
    held, spare = divmod(len(data) - _STL_HEADER_BYTES, _STL_FACET.itemsize)
    is_text = b"\0" not in data[_STL_HEADER_BYTES - 4 : 1000]
    if is_text:
        numbers = b" ".join(b" ".join(loop) for loop in _STL_LOOP.findall(data))
        corners = np.array(numbers.split(), np.float64)
    elif spare and held < stated:
        raise UnreadableError(
            f"is damaged: it ends after {max(held, 0):,} of {stated:,} facets. Export it again."
        )
    else:
        # Some programs leave the count wrong, and others add bytes at the end.
        count = stated if spare else held
        facets = np.frombuffer(data, _STL_FACET, count, _STL_HEADER_BYTES)
        corners = facets["corners"].astype(np.float64)
    vertices = corners.reshape(-1, 3)
    return model_of(vertices, np.arange(len(vertices)).reshape(-1, 3))


def _read_obj(data: bytes) -> Model:
    # Only numbers are read, so the encoding of names and comments does not matter.
    data = _unmarked(data).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    data = _OBJ_CONTINUATION.sub(b" ", data)
    coordinates: list[bytes] = []
    corners: list[bytes] = []
    sizes, vertices_before = [], []
    for keyword, rest in _OBJ_LINE.findall(re.sub(rb"/\S*", b"", data)):
        words = rest.split()
        if keyword == b"v":
            x, y, z = words[:3]
            coordinates += x, y, z
        elif len(words) >= 3:
            corners += words
            sizes.append(len(words))
            vertices_before.append(len(coordinates) // 3)
    numbers = np.array(corners, np.intp)
    counts = np.array(sizes, np.intp)
    # A negative number counts back from the latest vertex.
    indices = numbers + np.where(numbers < 0, np.array(vertices_before, np.intp).repeat(counts), -1)
    vertices = np.array(coordinates, np.float64).reshape(-1, 3)
    return model_of(vertices, _triangulated(vertices, indices, counts))


def _triangulated(vertices: Floats, corners: Ints, sizes: Ints) -> Ints:
    """Return triangles for polygons whose corners are stored end to end."""
    starts = starts_of(sizes)
    polygon = rows_of(sizes - 2)
    second = ranges(starts + 1, sizes - 2)
    fans = corners[np.column_stack((starts[polygon], second, second + 1))]
    if len(fans) == len(sizes):
        return fans

    # A fan from a polygon's first corner serves unless the polygon is concave, and the fan folds.
    a, b, c = vertices[fans.T]
    normals = np.cross(b - a, c - a)
    polygon_normals = np.add.reduceat(normals, starts_of(sizes - 2))
    folds = (normals * polygon_normals[polygon]).sum(1) < 0
    concave = np.zeros(len(sizes), bool)
    concave[polygon[folds]] = True
    triangles = [fans[~concave[polygon]]]
    for start, size in zip(starts[concave].tolist(), sizes[concave].tolist()):
        loop = corners[start : start + size]
        triangles.append(loop[spanning_triangles(vertices[loop])])
    return np.concatenate(triangles)


def _read_ply(data: bytes) -> Model:
    header, end, body = data.partition(b"end_header")
    return _by_trimesh(header.decode("ascii", "ignore").encode() + end + body, "ply")


def _read_glb(data: bytes) -> Model:
    json_end = 20 + int.from_bytes(data[12:16], "little")
    description = orjson.loads(data[20:json_end])
    required = description.get("extensionsRequired", ())
    if _MESHOPT in required:
        raise UnreadableError("is compressed with meshopt. Export it without compression.")
    if _DRACO in required:
        from glyphcast.io.glb import write_chunks
        from glyphcast.io.gltf.draco import expand

        buffer = expand(description, data[json_end + 8 :])
        write_chunks(plain := io.BytesIO(), description, buffer)
        data = plain.getvalue()
    model = _by_trimesh(data, "glb", skip_materials="images" in description)
    vertices = model.objects[0].volumes[0].vertices
    # A GLB is meant to be in metres, but many programs write millimetres into it unchanged.
    in_metres = len(vertices) and np.ptp(vertices, axis=0).max() <= _LARGEST_IN_METRES
    return model._replace(units="m" if in_metres else None)


def _by_trimesh(data: bytes, file_type: str, skip_materials: bool = True) -> Model:
    """Return a file's triangles as one volume, with their colours if there are a few."""
    import trimesh

    scene = trimesh.load_scene(
        io.BytesIO(data), file_type, process=False, skip_materials=skip_materials
    )
    meshes = [found for found in scene.dump() if isinstance(found, trimesh.Trimesh)]
    octets = np.concatenate(
        [np.empty((0, 3), np.uint8), *(_face_colors(mesh, file_type) for mesh in meshes)]
    )
    mesh = trimesh.util.concatenate(
        [trimesh.Trimesh(m.vertices, m.faces, process=False) for m in meshes] or [trimesh.Trimesh()]
    )
    vertices = np.array(mesh.vertices, np.float64).reshape(len(mesh.vertices), 3)
    faces = np.array(mesh.faces, np.intp).reshape(len(mesh.faces), 3)
    first, material_ids = distinct(octets @ np.array([1 << 16, 1 << 8, 1]))
    if not 1 < len(first) <= MAX_COLORS:
        return model_of(vertices, faces)
    materials = tuple(material_of(Color(*row)) for row in (octets[first] / 255).tolist())
    return Model([ModelObject([Volume(vertices, faces, material_ids)])], materials)


def _face_colors(mesh: Any, file_type: str) -> NDArray[np.uint8]:
    """Return the red, green and blue of each face of a Trimesh, in sRGB."""
    visual = mesh.visual
    if visual.kind == "face":
        octets = visual.face_colors
    elif visual.kind == "vertex":
        octets = visual.vertex_colors[mesh.faces[:, 0]]
    else:
        factor = getattr(getattr(visual, "material", None), "baseColorFactor", None)
        if factor is None:
            return np.tile(np.frombuffer(UNPAINTED.octets[:3], np.uint8), (len(mesh.faces), 1))
        octets = np.tile(factor, (len(mesh.faces), 1))
    if file_type == "glb":
        octets = np.rint(255 * linear_to_srgb(octets / 255))
    return np.asarray(octets[:, :3], np.uint8)


_READERS: dict[str, Callable[[bytes], Model]] = {
    ".stl": _read_stl,
    ".obj": _read_obj,
    ".3mf": lambda data: read_3mf(io.BytesIO(data)),
    ".glb": _read_glb,
    ".ply": _read_ply,
}
