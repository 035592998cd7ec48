"""A show as bytes for the viewer in a page: JSON, then the blobs that it names by their digests.

A page that says which blobs it has is sent only the others, so a glyph's mesh travels once.
"""

import hashlib
import struct
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

import numpy as np
import orjson

from glyphcast.gl.labels.glyph_cache import Item
from glyphcast.gl.labels.passes import Pass, Plane, Target
from glyphcast.gl.labels.textures import Texture
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.rasterizer import Show

_MAX_POSES_BYTES = 8 * 2**20
_POSE_BYTES = 128  # one label's record
_POSES_A_SECOND = 60


def _texels(item: Item) -> bytes:
    return np.asarray(item.texels).tobytes()


class Packet:
    """A message to the viewer, which collects blobs until it is `sealed`.

    `have` names the blobs that the page holds already.
    """

    def __init__(self, have: Collection[str] = ()) -> None:
        self._have = have
        self._blobs: dict[str, bytes] = {}

    def blob(self, data: bytes) -> str:
        """Return the name of these bytes, and add them to the packet unless the page has them."""
        return self._added(_digest(data), data)

    def _added(self, name: str, data: bytes) -> str:
        if name not in self._have:
            self._blobs[name] = data
        return name

    def picture(
        self, show: Show | Flat, animated: bool, bytes_of: Callable[[Item], bytes] = _texels
    ) -> dict[str, Any]:
        """Return the JSON that the viewer's `show` function takes, and add the blobs it names."""
        frame_count = _write_poses(show, animated) if isinstance(show, Show) else 1
        texture_numbers: dict[Plane, int] = {}
        passes = []
        for step in show.passes:
            sources = [self._added(*_shader_blob(source)) for source in step.program]
            passes.append(_pass_json(step, sources, texture_numbers))
        drawn = {step.target[0] for step in show.passes if step.target}

        # The page puts the cache's data texture together from the items, which travel one by one.
        glyph_cache = show.draw_list.cache
        textures = [
            None if texture is glyph_cache.data else self._texture(texture, texture in drawn)
            for texture in texture_numbers
        ]
        items = {
            str(number): self.blob(bytes_of(item))
            for number, item in enumerate(glyph_cache.items)
            if item.texels is not None
        }
        return {
            "passes": passes,
            "textures": textures,
            "items": items,
            "uniforms": _plain(show.uniforms),
            "view": _plain(show.view._asdict()),
            "motion": {
                "frames": frame_count,
                "labels": show.count,
                "animated": animated,
                "rest": show.rest_time,
            },
        }

    def _texture(self, texture: Plane, is_drawn: bool) -> dict[str, Any]:
        """Return a texture's JSON. One that a pass draws has no blob."""
        if isinstance(texture, Target):
            return {"size": texture.size, "type": "depth" if texture.depth else "uint8"}
        pixels = texture.pixels
        height, width, channels = pixels.shape
        entry = {"size": (width, height), "type": pixels.dtype.name, "channels": channels}
        if is_drawn:
            return entry
        is_constant = not pixels.flags.writeable
        blob = _constant_texture_blob(texture) if is_constant else _texture_blob(texture)
        return entry | {"blob": self._added(*blob)}

    def sealed(self, head: dict[str, Any]) -> bytes:
        """Return the packet: the JSON's length, `head` as JSON, and then the blobs."""
        sizes = [(name, len(data)) for name, data in self._blobs.items()]
        text = orjson.dumps(head | {"blobs": sizes}, option=orjson.OPT_SERIALIZE_NUMPY)
        return b"".join((struct.pack("<I", len(text)), text, *self._blobs.values()))


def _digest(data: bytes) -> str:
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()[:20]


def _texture_blob(texture: Texture) -> tuple[str, bytes]:
    """Return a texture's name and bytes, without the last zeros, which the page puts back."""
    data = texture.pixels.tobytes().rstrip(b"\0")
    return _digest(data), data


_constant_texture_blob = lru_cache(4)(_texture_blob)


@lru_cache(256)
def _shader_blob(source: str) -> tuple[str, bytes]:
    """Return a shader's name and bytes. Every preview of a text has the same few."""
    data = source.encode()
    return _digest(data), data


def _write_poses(show: Show, animated: bool) -> int:
    """Write the labels' records for one frame after another, and return the number of frames."""
    duration, count = show.stage.motion.duration, show.count
    frame_count = 1
    if animated:
        wanted = int(duration * _POSES_A_SECOND)
        affordable = _MAX_POSES_BYTES // (_POSE_BYTES * count)
        frame_count = max(min(wanted, affordable), 2)
    show.labels.reserve(frame_count * count)
    for frame in range(frame_count):
        records = show.records(frame * duration / frame_count)
        show.labels.write(slice(frame * count, (frame + 1) * count), records)
    return frame_count


def _pass_json(step: Pass, sources: list[str], texture_numbers: dict[Plane, int]) -> dict[str, Any]:
    """Return a pass as JSON. Textures that are new to `texture_numbers` are added to it."""

    def number_of(texture: Plane) -> int:
        return texture_numbers.setdefault(texture, len(texture_numbers))

    entry = step._asdict()
    entry["program"] = sources
    entry["textures"] = {name: number_of(texture) for name, texture in step.textures.items()}
    entry["uniforms"] = _plain(step.uniforms)
    if step.target:
        target, rect = step.target
        entry["target"] = number_of(target), rect
    if step.depths:
        entry["depths"] = number_of(step.depths)
    return entry


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    """Return the values as numbers and flat lists. A matrix is listed row by row."""
    arrays = {name: np.asarray(value) for name, value in values.items()}
    return {
        name: array.ravel().tolist() if array.ndim else array.item()
        for name, array in arrays.items()
    }
