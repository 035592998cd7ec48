"""python stamp.py: a stamp for clay or ink, with a handle. It prints upright, letters on top."""

import trimesh

import glyphcast as gc

words = gc.outline("MADE\nBY ADA", weight=700, size=8, align="center", anchor="center")
face = (words + gc.Shape.circle(42).stroke(1.4)).mirrored()
die = gc.stack((gc.Shape.circle(46), 4), (face, 1.5)).transformed((0, 0, 40))

# The handle is turned from (radius, height) points. No part overhangs by more than 45 degrees.
profile = [(0, 0), (13, 0), (15, 3), (14, 9), (8, 17), (8, 25), (22.5, 40), (22.5, 41), (0, 41)]
handle = trimesh.creation.revolve(profile, sections=96)
gc.Scene().add(handle).add(die).save("stamp.stl")
