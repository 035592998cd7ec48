"""The background as the shaders see it, in backdrop.glsl."""

from typing import Any

import numpy as np

from glyphcast.atlases.sprite import multiplied
from glyphcast.gl.labels.passes import Blend, Pass, Plane
from glyphcast.gl.labels.textures import Texture
from glyphcast.rendering.backdrop import backdrop
from glyphcast.rendering.blur import screen_program
from glyphcast.rendering.options import RenderOptions

_STRIP = 16  # pixels across a gradient's texture, which hold the whole pattern of its dither


class Background:
    """The defines, textures and uniforms that give a shader the background."""

    def __init__(self, options: RenderOptions) -> None:
        self.is_plain = options.has_plain_background
        self.defines: dict[str, Any] = {}
        self.textures: dict[str, Plane] = {}
        size = (1, 1) if self.is_plain else options.pixels
        if not self.is_plain:
            self.defines["BACKDROP"] = 1
        if not self.is_plain and options.background_image is None:
            self.defines["GRADIENT"] = 1
            size = _STRIP, size[1]
        pixels = multiplied(backdrop(options, size))
        if not self.is_plain:
            self.textures["u_backdrop"] = Texture(pixels)

        self.is_opaque = bool(pixels[..., 3].min() == 255)
        self.mean = np.mean(pixels[::8, ::8], (0, 1)) / 255
        """Its mean colour, multiplied by alpha."""
        self.uniforms = {
            "u_background": self.mean,
            "u_opacity": self.mean[3],
            "u_viewport": options.pixels,
        }

    @property
    def is_dark(self) -> bool:
        """Whether white shows on it better than black does. One that is transparent is light."""
        return bool(np.dot(self.mean[:3], (0.2, 0.7, 0.1)) < 0.5 * self.mean[3])

    @property
    def layers(self) -> list[Pass]:
        """The pass that draws it under all else. A plain colour has none."""
        if self.is_plain:
            return []
        shader = screen_program("backdrop", **self.defines)
        return [Pass(shader, 6, self.textures, {}, blend=Blend.UNDER)]
