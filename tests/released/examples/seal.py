"""python seal.py PHOTO: a seal with a photograph in it, as a picture, outlines and a badge."""

import sys

import glyphcast as gc

seal = gc.logo(
    top="NORTH STAR SOCIETY",
    bottom="FOUNDED 1921",
    center=sys.argv[1],
    separator="star",
    weight=700,
    bevel=0.15,
)
for suffix in ("png", "svg", "glb"):
    seal.save(f"seal.{suffix}")
