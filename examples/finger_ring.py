"""python finger_ring.py: a ring with raised letters all round it, and engraved ones inside."""

import trimesh

import glyphcast as gc

INSIDE, OUTSIDE = 9.0, 10.6  # radii, mm

band = trimesh.creation.annulus(INSIDE, OUTSIDE, 7, sections=128)
place = {"toward": (0, 1, 0), "weight": 700}
band = gc.emboss("always and ever", band, at=(0, INSIDE, 0), size=4, engrave=True, **place)
band = gc.emboss("AMOR VINCIT OMNIA", band, cap_height=4, height=0.5, bevel=0.12, **place)
band.save("finger_ring.stl")
