"""python finger_ring.py: a ring with raised letters outside, and engraved ones inside."""

import trimesh

import glyphcast as gc

INSIDE, OUTSIDE = 9.0, 10.6  # radii, mm

band = trimesh.creation.annulus(INSIDE, OUTSIDE, 7, sections=128)
band.apply_transform(trimesh.geometry.align_vectors((0, 0, 1), (0, 1, 0)))
band = gc.emboss("always", band, at=(0, 0, -INSIDE), size=4, height=0.3, engrave=True)

outside = gc.extrude(
    "AMOR VINCIT OMNIA",
    weight=700,
    cap_height=4,
    anchor="center",
    depth=1,
    bevel=0.12,
    along=gc.Cylinder(OUTSIDE),
)
gc.Scene().add(band).add(outside).save("finger_ring.stl")
