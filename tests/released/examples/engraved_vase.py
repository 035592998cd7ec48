"""python engraved_vase.py: a name cut into a model that is curved both ways."""

import numpy as np
import trimesh

import glyphcast as gc

z = np.linspace(0, 100, 60)
side = np.column_stack((28 + 9 * np.sin(z / 17), z))
section = [(0, 0), *side, *(side[:2:-1] - (3, 0)), (0, z[3])]
trimesh.creation.revolve(section, sections=96).export("vase.stl")

vase = gc.emboss(
    "Olivia",
    "vase.stl",
    at=(0, -37, 40),
    toward=(0, 1, 0),
    font="Dancing Script Bold",
    size=26,
    height=1.2,
    bevel=0.4,
    engrave=True,
)
vase.save("engraved_vase.stl")
