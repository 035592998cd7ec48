"""python globe.py: a greeting in several scripts round a ball."""

import trimesh

import glyphcast as gc

RADIUS = 40

ball = gc.Scene().add(trimesh.creation.icosphere(5, RADIUS)).to_mesh().painted("steelblue")
words = gc.extrude(
    "مرحبا\nHello, world\n世界 你好",
    size=11,
    align="center",
    anchor="center",
    depth=3,
    bevel=0.2,
    color="white",
    along=gc.Sphere(RADIUS),
    units="mm",
)
gc.Scene().add(ball).add(words).to_mesh().save("globe.glb")
