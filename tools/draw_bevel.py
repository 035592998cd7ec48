"""python tools/draw_bevel.py: draw the figures of docs/bevel.md, with the real bevel's code."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from glyphcast.core.arrays import as_points
from glyphcast.extrusion.lift import build_pieces
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.profile import Profile
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.roof import roofs
from glyphcast.io.surface import Role

FOLDER = Path(__file__).parents[1] / "docs" / "images"
# A wide stem, which keeps a flat top, and a thin arm, which rises to a ridge. Lengths are in ems.
OUTLINE = np.array([(0, 0), (1, 0), (1, 0.16), (0.44, 0.16), (0.44, 0.6), (0, 0.6)])
SHAPE = Rings.of([[OUTLINE * GRID]])
ROUND = Form(0.25, 0.13, 0.13, 3, "round", 32, False)
INK, RED, BLUE, GOLD = "#223", "#d33", "#cfe0f5", "#f6d98a"
SCALE = 1000  # pixels to the em, before the picture is halved to smooth it


class Panel:
    """A drawing with a caption. Points are complex numbers, in ems."""

    def __init__(self, caption):
        self.image = Image.new("RGB", (1100, 760), "white")
        self.pen = ImageDraw.Draw(self.image)
        self.pen.text((50, 690), caption, INK, ImageFont.load_default(36))

    def pixels(self, points):
        return [(50 + point.real * SCALE, 650 - point.imag * SCALE) for point in points]

    def line(self, points, color=INK, width=3):
        self.pen.line(self.pixels(points), color, width)

    def polygon(self, points, fill, color=INK, width=2):
        self.pen.polygon(self.pixels(points), fill)
        self.line([*points, points[0]], color, width)

    def dot(self, point, color):
        self.pen.circle(self.pixels([point])[0], 9, color)


def save(name, *panels):
    row = Image.fromarray(np.hstack([panel.image for panel in panels]))
    row.reduce(2).save(FOLDER / name, optimize=True)


def columns_panel():
    panel = Panel("Columns, from their feet (black) to their tips (red)")
    columns = next(roofs(SHAPE, Profile(ROUND).insets))[1].columns
    feet = columns.feet.points / GRID
    tips = feet + columns.reach * columns.directions / GRID
    panel.polygon(feet, "#f4f4f4", width=4)
    panel.polygon(tips, None, RED)
    for foot, tip in zip(feet, tips):
        panel.line([foot, tip])
        panel.dot(foot, INK)
        panel.dot(tip, RED)
    return panel


def triangles(form):
    """Return the (m, 3, 3) corners of the shape's triangles, and their roles."""
    (piece,) = build_pieces(SHAPE, form)
    vertices = np.frombuffer(piece.vertices, np.float32).reshape(-1, 3)
    faces = np.frombuffer(piece.faces, np.uint32).reshape(-1, 3)
    return vertices[faces], np.frombuffer(piece.roles, np.uint8)


def roof_panel():
    panel = Panel("Bands (blue) and the crest (gold)")
    for corners, role in zip(*triangles(ROUND)):
        if corners[:, 2].min() > 0:
            panel.polygon(as_points(corners[:, :2]), GOLD if role == Role.FRONT else BLUE)
    roof = next(roofs(SHAPE, Profile(ROUND).insets))[1]
    tips = roof.columns.feet.points + roof.columns.reach * roof.columns.directions
    panel.polygon(tips / GRID, None, "#c80", 6)
    return panel


def section(form, axis, at):
    """Return the segments in which a plane across X (axis 0) or Y (axis 1) cuts the solid."""
    segments = []
    for corners in triangles(form)[0]:
        ends = []
        for a, b in zip(corners, np.roll(corners, 1, 0)):
            if (a[axis] < at) != (b[axis] < at):
                point = a + (b - a) * (at - a[axis]) / (b[axis] - a[axis])
                ends.append(complex(point[1 - axis], point[2]))
        if ends:
            segments.append(np.array(ends))
    return segments


def sections_panel(caption, form):
    panel = Panel(caption)
    for segment in section(form, 1, 0.4):
        panel.line(segment + 0.3j, width=5)
    for segment in section(form, 0, 0.7):
        panel.line(segment + (0.6 + 0.3j), width=5)
    return panel


if __name__ == "__main__":
    save("bevel-roof.png", columns_panel(), roof_panel())
    chamfer = ROUND._replace(profile="chamfer", segments=1)
    save(
        "bevel-sections.png",
        sections_panel("Round: the stem and the arm, cut across", ROUND),
        sections_panel("Chamfer", chamfer),
    )
