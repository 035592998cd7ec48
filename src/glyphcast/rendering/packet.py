"""A show as bytes for the viewer in a page: JSON, then the blobs that it names by their digests.

A page that says which blobs it has is sent only the others, so a glyph's mesh travels once.
"""

import hashlib
import struct
from collections.abc import Collection
from typing import Any

import numpy as np
import orjson

from glyphcast.gl.labels.passes import Target
from glyphcast.gl.labels.textures import Texture
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.rasterizer import Show

_POSES_BYTES = 8 * 2**20
_POSES_RATE = 60


class Packet:
    def __init__(self, have: Collection[str] = ()) -> None:
        self._have, self._blobs = have, dict[str, bytes]()

    def blob(self, data: bytes) -> str:
        name = hashlib.sha1(data, usedforsecurity=False).hexdigest()[:20]
        if name not in self._have:
            self._blobs[name] = data
        return name

    def picture(self, show: Show | Flat, animated: bool) -> dict[str, Any]:
        """What the viewer's `show` takes. Rigid motion is the labels' table, frame after frame."""
        store, frames = show.draw_list.cache, 1
        if isinstance(show, Show):
            motion, count = show.stage.motion, len(show.stage.scene)
            if animated and show.stage.animation.is_rigid:
                frames = max(
                    min(int(motion.duration * _POSES_RATE), _POSES_BYTES // (128 * count)), 2
                )
            show.labels.reserve(frames * count)
            for nth in range(frames):
                records = show.records(nth * motion.duration / frames)
                show.labels.write(slice(nth * count, (nth + 1) * count), records)
        numbers: dict[Texture | Target, int] = {}
        programs = {
            s.program: [self.blob(part.encode()) for part in s.program] for s in show.passes
        }
        passes = [
            step._asdict()
            | {
                "program": programs[step.program],
                "textures": {
                    k: numbers.setdefault(v, len(numbers)) for k, v in step.textures.items()
                },
                "uniforms": _plain(step.uniforms),
                "target": step.target
                and (numbers.setdefault(step.target[0], len(numbers)), step.target[1]),
            }
            for step in show.passes
        ]
        return {
            "passes": passes,
            "textures": [
                None if plane is store.data else self._texture(plane) for plane in numbers
            ],
            "items": {
                str(number): self.blob(item.texels.tobytes())
                for number, item in enumerate(store.items)
                if item.texels is not None
            },
            "uniforms": _plain(show.uniforms),
            "view": _plain(show.view._asdict()),
            "motion": {"frames": frames, "labels": show.count, "animated": animated},
        }

    def _texture(self, plane: Texture | Target) -> dict[str, Any]:
        if isinstance(plane, Target):
            return {"size": plane.size, "type": "depth" if plane.depth else "uint8"}
        pixels = plane.pixels
        data = pixels.tobytes().rstrip(b"\0")  # the page pads it again
        return {"size": pixels.shape[1::-1], "type": pixels.dtype.name, "blob": self.blob(data)}

    def sealed(self, head: dict[str, Any]) -> bytes:
        sizes = [(name, len(data)) for name, data in self._blobs.items()]
        text = orjson.dumps(head | {"blobs": sizes}, option=orjson.OPT_SERIALIZE_NUMPY)
        return b"".join((struct.pack("<I", len(text)), text, *self._blobs.values()))


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    """Numbers and flat lists; matrices by rows."""
    arrays = {name: np.asarray(value) for name, value in values.items()}
    return {name: a.ravel().tolist() if a.ndim else a.item() for name, a in arrays.items()}
