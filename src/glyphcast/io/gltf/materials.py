"""Materials, and their images."""

from typing import Any

from glyphcast.core.color import UNPAINTED
from glyphcast.core.material import Material
from glyphcast.io.gltf.buffer import NOT_DRAWN, Buffer

_CLAMP = 33071


class Materials:
    """The materials of a document, each listed once, in the order of their first use."""

    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self._numbers: dict[Material, int] = {}
        self._image_numbers: dict[bytes, int] = {}
        self._images: list[dict[str, Any]] = []

    def number_of(self, material: Material) -> int:
        """Return a material's index in the document."""
        return self._numbers.setdefault(material, len(self._numbers))

    def lists(self) -> dict[str, list[Any]]:
        """Return the document's lists that concern materials, and add the images to the buffer."""
        entries = [self._entry(material) for material in self._numbers]
        extensions = {name for entry in entries for name in entry.get("extensions", ())}
        return {
            "materials": entries,
            "textures": [{"source": number, "sampler": 0} for number in range(len(self._images))],
            "samplers": [{"wrapS": _CLAMP, "wrapT": _CLAMP}] if self._images else [],
            "images": self._images,
            "extensionsUsed": sorted(extensions),
        }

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

    def _texture(self, png: bytes) -> dict[str, int]:
        """Return a reference to an image's texture, which is added when it is first asked for."""
        if png not in self._image_numbers:
            self._image_numbers[png] = len(self._images)
            view = self._buffer.view(png, NOT_DRAWN)
            self._images.append({"bufferView": view, "mimeType": "image/png"})
        return {"index": self._image_numbers[png]}


def _extensions(material: Material) -> dict[str, Any]:
    """Return the extensions for what plain glTF cannot say. Sheen is the nearest to rim light."""
    extensions: dict[str, Any] = {}
    if material.emission:
        extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": material.emission}
    if material.glass:
        extensions["KHR_materials_transmission"] = {"transmissionFactor": material.glass}
    if material.rim_light:
        grey = [min(material.rim_light, 1)] * 3
        extensions["KHR_materials_sheen"] = {"sheenColorFactor": grey, "sheenRoughnessFactor": 0.5}
    return extensions
