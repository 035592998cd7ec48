"""Materials, and their images."""

from typing import Any

from glyphcast.core.color import UNPAINTED
from glyphcast.core.material import Material
from glyphcast.io.gltf.buffer import Buffer

_CLAMP = 33071


class Materials:
    def __init__(self, buffer: Buffer) -> None:
        self.buffer = buffer
        self.numbers: dict[Material, int] = {}
        self.images: dict[bytes, dict[str, Any]] = {}

    def lists(self) -> dict[str, list[Any]]:
        materials = list(map(self._entry, self.numbers))
        return {
            "materials": materials,
            "textures": [{"source": nth, "sampler": 0} for nth in range(len(self.images))],
            "samplers": [{"wrapS": _CLAMP, "wrapT": _CLAMP}] * bool(self.images),
            "images": list(self.images.values()),
            "extensionsUsed": sorted({name for m in materials for name in m.get("extensions", ())}),
        }

    def _entry(self, material: Material) -> dict[str, Any]:
        color = (material.color or UNPAINTED).linear
        shading: dict[str, Any] = {"baseColorFactor": color, "metallicFactor": material.metal}
        shading["roughnessFactor"] = material.roughness
        entry: dict[str, Any] = {"name": material.name, "pbrMetallicRoughness": shading}
        if material.see_through:
            entry |= {"alphaMode": "BLEND"} | ({"doubleSided": True} if material.image else {})
        if image := material.image:
            if image not in self.images:
                self.images[image] = {
                    "bufferView": self.buffer.view(image, 0),
                    "mimeType": "image/png",
                }
            shading["baseColorTexture"] = {"index": list(self.images).index(image)}
        if material.emission:
            entry["emissiveFactor"] = color[:3]
            entry |= {"emissiveTexture": shading["baseColorTexture"]} if image else {}
        sheen = {"sheenColorFactor": [min(material.rim_light, 1)] * 3, "sheenRoughnessFactor": 0.5}
        extensions = {
            "emissive_strength": material.emission and {"emissiveStrength": material.emission},
            "transmission": material.glass and {"transmissionFactor": material.glass},
            "sheen": material.rim_light and sheen,
        }
        used = {f"KHR_materials_{name}": facts for name, facts in extensions.items() if facts}
        return entry | ({"extensions": used} if used else {})
