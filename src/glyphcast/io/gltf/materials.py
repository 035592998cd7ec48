"""Materials, and their images."""

import io
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.color import UNPAINTED, linear_to_srgb
from glyphcast.core.grains import grain
from glyphcast.core.material import Material
from glyphcast.io.gltf.buffer import NOT_DRAWN, Buffer

_CLAMP, _REPEAT = 33071, 10497
_COAT_ROUGHNESS = 0.05
_WEBP = "EXT_texture_webp"


class Materials:
    """The materials of a document, each listed once, in the order of their first use."""

    def __init__(self, buffer: Buffer, compact: bool) -> None:
        self._buffer, self._compact = buffer, compact
        self._numbers: dict[Material, int] = {}
        self._image_numbers: dict[tuple[bytes, int], int] = {}  # by the PNG and how it wraps
        self._images: list[dict[str, Any]] = []

    def number_of(self, material: Material) -> int:
        """Return a material's index in the document."""
        return self._numbers.setdefault(material, len(self._numbers))

    def lists(self) -> dict[str, list[Any]]:
        """Return the document's lists that concern materials, and add the images to the buffer."""
        entries = [self._entry(material) for material in self._numbers]
        extensions = {name for entry in entries for name in entry.get("extensions", ())}
        wraps = sorted({wrap for _, wrap in self._image_numbers})
        textures = [
            self._source(number) | {"sampler": wraps.index(wrap)}
            for (_, wrap), number in self._image_numbers.items()
        ]
        return {
            "materials": entries,
            "textures": textures,
            "samplers": [{"wrapS": wrap, "wrapT": wrap} for wrap in wraps],
            "images": self._images,
            "extensionsUsed": sorted(extensions),
            "extensionsRequired": [_WEBP] if any("extensions" in it for it in textures) else [],
        }

    def _source(self, image_number: int) -> dict[str, Any]:
        """Return how a texture refers to its image, which is by an extension if that is a WebP."""
        source = {"source": image_number}
        is_png = self._images[image_number]["mimeType"] == "image/png"
        return source if is_png else {"extensions": {_WEBP: source}}

    def _entry(self, material: Material) -> dict[str, Any]:
        color = (material.color or UNPAINTED).linear
        shading: dict[str, Any] = {
            "baseColorFactor": color,
            "metallicFactor": material.metal,
            "roughnessFactor": material.roughness,
        }
        if material.image:
            shading["baseColorTexture"] = self._texture(material.image)
        entry: dict[str, Any] = {"name": material.name, "pbrMetallicRoughness": shading}
        if material.grain:
            color_tile, normal_tile = _tiles(material.grain)
            if color_tile and not material.image:
                shading["baseColorTexture"] = self._texture(color_tile, _REPEAT)
            if normal_tile:
                # A picture has the first set of UVs, and leaves the second to the grain.
                uv_set = {"texCoord": 1} if material.image else {}
                entry["normalTexture"] = self._texture(normal_tile, _REPEAT) | uv_set
        if material.see_through:
            entry["alphaMode"] = "BLEND"
            if material.image:  # It may be a cut-out, which is a single sheet.
                entry["doubleSided"] = True
        if material.emission:
            entry["emissiveFactor"] = color[:3]
            if material.image:
                entry["emissiveTexture"] = self._texture(material.image)
        extensions = _extensions(material)
        if extensions:
            entry["extensions"] = extensions
        return entry

    def _texture(self, png: bytes, wrap: int = _CLAMP) -> dict[str, int]:
        """Return a reference to an image's texture, which is added when it is first asked for."""
        if (png, wrap) not in self._image_numbers:
            self._image_numbers[png, wrap] = len(self._images)
            data, media_type = png, "image/png"
            if self._compact:
                from glyphcast.io.gltf.images import smallest

                data, media_type = smallest(png)
            view = self._buffer.view(data, NOT_DRAWN)
            self._images.append({"bufferView": view, "mimeType": media_type})
        return {"index": self._image_numbers[png, wrap]}


@cache
def _tiles(grain_name: str) -> tuple[bytes | None, bytes | None]:
    """Return a grain's colours and its normals as PNG files, or None for what it lacks."""
    color, normals, _ = grain(grain_name)
    color_png = None if color is None else _png(linear_to_srgb(color))
    normal_png = None if normals is None else _png(normals / 2 + 0.5)
    return color_png, normal_png


def _png(levels: NDArray[np.floating]) -> bytes:
    from glyphcast.io import png

    file = io.BytesIO()
    png.write(file, np.round(255 * levels).astype(np.uint8))
    return file.getvalue()


def _extensions(material: Material) -> dict[str, Any]:
    """Return the extensions for what plain glTF cannot say. Sheen is the nearest to rim light."""
    extensions: dict[str, Any] = {}
    if material.emission:
        extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": material.emission}
    if material.glass:
        extensions["KHR_materials_transmission"] = {"transmissionFactor": material.glass}
    if material.coat:
        extensions["KHR_materials_clearcoat"] = {
            "clearcoatFactor": material.coat,
            "clearcoatRoughnessFactor": _COAT_ROUGHNESS,
        }
    if material.rim_light:
        grey = [min(material.rim_light, 1)] * 3
        extensions["KHR_materials_sheen"] = {"sheenColorFactor": grey, "sheenRoughnessFactor": 0.5}
    return extensions
