"""The jobs of everything.py. To time a new feature, add a line to `DESIGNS` or to `CALLS`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import everything_inputs as inputs
import numpy as np
from everything_inputs import latin, words

import glyphcast as gc
from glyphcast.gl import TextBatch
from glyphcast.gl.context import headless
from glyphcast.jobs.table import parse_table

SERIF = {"font": "Noto Serif", "size": 12}
SCRIPT = {"font": "Kaushan Script", "size": 12}
BEVELLED = SERIF | {"bevel": 0.2}
GOTHIC = {"font": "IPAGothic", "missing": "skip"}
STILL = {"pixels": (480, 270)}
FILM = {"pixels": (240, 136), "fps": 10, "duration": 0.5}
LAYERS = {"layers": ["0.5:gold", "0.5:navy"]}
NAME = 8  # characters


class Scale(NamedTuple):
    """What grows in a job. `given` returns its keywords for a size, among which is the text."""

    unit: str
    given: Callable[[int], dict]
    small: int = NAME


class Job(NamedTuple):
    """A design, which every entrance can make."""

    name: str
    make: str
    suffix: str
    large: int
    scale: Scale
    options: dict

    def design(self, size):
        return gc.Design(self.make, **self.options | self.scale.given(size))


class Call(NamedTuple):
    """What only the library does. `prepared` takes a size, and returns the function to time."""

    name: str
    large: int
    unit: str
    prepared: Callable[[int], Callable[[], object]]


def characters(write, **keywords):
    return Scale("characters", lambda count: {"text": write(count, **keywords)})


def sized(unit, small, option, write, text=None):
    return Scale(unit, lambda size: {"text": text, option: write(size)}, small)


PAGE = characters(words)
LATIN = characters(latin)
BLOCK = characters(latin, line=24)
LINE = characters(latin, line=10_000)
BENGALI = characters(words, letters=inputs.BENGALI)
EMOJI = Scale("emoji", lambda count: {"text": inputs.emoji(count)}, 1)
PEN = Scale("characters", lambda count: {"text": latin(count), "font": inputs.pen_font()})
PAIRS = Scale("characters", lambda count: {"text": latin(count), "other": latin(count)[::-1]})
CHARSET = sized("ideographs", NAME, "chars", inputs.ideographs)
STRINGS = sized("strings", 1, "strings", inputs.strings)
PHOTO = sized("kilopixels", 50, "image", inputs.photo)
PAPER = sized("kilopixels", 50, "image", inputs.paper)
CENTER = sized("kilopixels", 50, "center", inputs.photo)
DRAWING = sized("figures", 3, "image", inputs.drawing)
ICON = sized("figures", 3, "icon", inputs.drawing, "Rex")
BALL = sized("thousand triangles", 1, "onto", inputs.ball, "Имя")
PROJECT = sized("thousand triangles", 1, "onto", partial(inputs.ball, suffix=".3mf"), "Имя")
CAN = sized("thousand triangles", 1, "onto", inputs.can, latin(24))
MODEL = sized("thousand triangles", 1, "model", inputs.ball)
SKY = sized("kilopixels", 50, "environment", inputs.panorama, "Имя")
BACKDROP = sized("kilopixels", 50, "background_image", inputs.photo, "Имя")
PIXELS = sized("kilopixels", 10, "pixels", inputs.square, "Имя")
FRAMES = sized("frames", 3, "duration", lambda count: count / FILM["fps"], "Имя")

_DOG_TAG = {"plate": "bone", "hole": 4, "back": "555 0100"}
_OUTLINED = {"type": "bitmap", "outline": 2}
_CLEAR = {"background": "none"}
_RING = {"top": "СЕВЕРНАЯ ЗВЕЗДА", "bottom": "1921"}
_DESIGNS = {
    "Solids": [
        *(("Bevelled", "mesh", each, 2000, PAGE, BEVELLED) for each in (".stl", ".3mf", ".glb")),
        *(("Bevelled", "mesh", each, 1000, PAGE, BEVELLED) for each in (".obj", ".ply")),
        ("Letters", "mesh", ".glb", 5000, PAGE, SERIF | {"letters": True}),
        ("Compact", "mesh", ".glb", 1000, PAGE, BEVELLED | {"compact": True, "back_face": False}),
        ("Gradient", "mesh", ".obj", 1000, PAGE, SERIF | {"gradient": "red,blue"}),
        ("Ogee", "mesh", ".stl", 1000, PAGE, BEVELLED | {"bevel_profile": "ogee"}),
        ("Tolerance", "mesh", ".stl", 1000, PAGE, {"tolerance": 0.02, "ink_width": 200}),
        ("Cut short", "mesh", ".stl", 20_000, LINE, SERIF | {"width": 200, "max_lines": 3}),
        ("Joined script", "mesh", ".stl", 1000, LATIN, SCRIPT | {"bevel": 0.2}),
        ("Bengali", "mesh", ".stl", 1000, BENGALI, {"size": 12}),
        ("Single-line font", "mesh", ".stl", 1000, PEN, {"size": 12, "stroke": 0.6}),
        ("Balloons", "mesh", ".glb", 500, PAGE, SERIF | {"inflate": 1}),
        ("Tubes", "mesh", ".glb", 100, LATIN, SCRIPT | {"tube": 0.6}),
        ("Layers", "mesh", ".glb", 500, PAGE, SERIF | LAYERS),
        ("Long shadow", "mesh", ".stl", 1000, PAGE, SERIF | {"oblique": (2, -2)}),
        ("Cylinder", "mesh", ".stl", 1000, PAGE, SERIF | {"cylinder": 99}),
        ("Sphere", "mesh", ".stl", 1000, PAGE, SERIF | {"sphere": 300}),
    ],
    "Artwork and outlines": [
        ("Outlines", "mesh", ".svg", 2000, PAGE, SERIF),
        ("Laser, with kerf", "mesh", ".dxf", 300, PAGE, SERIF | {"laser": True, "kerf": 0.1}),
        ("Centre lines", "mesh", ".svg", 300, PAGE, SERIF | {"centerline": True}),
        ("SVG", "mesh", ".3mf", 500, DRAWING, {"size": 200}),
        ("Bitmap emoji", "mesh", ".3mf", 40, EMOJI, {"font": "Noto Color Emoji", "size": 30}),
        ("Traced in colours", "mesh", ".3mf", 1000, PHOTO, {"size": 99, "trace_colors": 4}),
        ("Ink on paper", "mesh", ".stl", 4000, PAPER, {"size": 99}),
    ],
    "Products": [
        ("Keychain", "sign", ".3mf", 200, BLOCK, SCRIPT | {"hole": 4}),
        ("Layered sign", "sign", ".3mf", 100, BLOCK, SCRIPT | LAYERS),
        ("Dog tag, with icon", "sign", ".3mf", 30, ICON, SERIF | _DOG_TAG),
        ("Heart, on an arc", "sign", ".svg", 50, LINE, SERIF | {"plate": "heart", "arc": 90}),
        ("Braille", "sign", ".stl", 100, BLOCK, {"plate": "rounded", "braille": True}),
        ("Stencil", "sign", ".stl", 100, BLOCK, SERIF | {"plate": "rounded", "style": "stencil"}),
        ("Topper", "topper", ".stl", 60, BLOCK, {"font": "Kaushan Script"}),
        ("Pendant", "pendant", ".stl", 60, LINE, {"font": "Kaushan Script"}),
        ("Nameplate", "nameplate", ".3mf", 60, LINE, {"font": "Noto Serif"}),
        ("Illusion", "illusion", ".3mf", 30, PAIRS, {}),
        ("Lightbox", "lightbox", ".3mf", 40, BLOCK, {}),
        ("Cutter", "cutter", ".stl", 40, BLOCK, {}),
        ("Logo", "logo", ".png", 1000, CENTER, _RING),
        ("Badge", "logo", ".3mf", 1000, CENTER, _RING),
        ("Embossing", "emboss", ".stl", 100, BALL, SERIF),
        ("Inlay in a 3MF", "emboss", ".3mf", 50, PROJECT, SERIF | {"inlay": True, "color": "red"}),
        ("All round a can", "emboss", ".stl", 10, CAN, SERIF | {"toward": (0, 1, 0)}),
    ],
    "For engines": [
        ("Distance fields", "atlas", ".png", 500, CHARSET, GOTHIC),
        ("Outlined bitmaps", "atlas", ".png", 500, CHARSET, GOTHIC | _OUTLINED),
        ("Arabic strings", "atlas", ".png", 1000, STRINGS, {}),
        ("Kit", "kit", ".glb", 1000, CHARSET, GOTHIC | {"material": "gold"}),
        ("Colliders", "colliders", ".glb", 1000, PAGE, SERIF | {"collider": "pieces"}),
    ],
    "Pictures, films and pages": [
        ("Picture", "render", ".png", 500, PAGE, SERIF | STILL),
        *(
            (f"Look: {look}", "render", ".png", 60, BLOCK, STILL | {"look": look})
            for look in ("gold", "chrome", "balloon", "neon", "retro", "glass", "candy", "stone")
        ),
        ("Own environment", "render", ".png", 2000, SKY, STILL | {"material": "chrome"}),
        ("Picture behind", "render", ".png", 4000, BACKDROP, STILL),
        ("Model", "render", ".png", 100, MODEL, STILL),
        ("Ray-traced", "render", ".png", 100, PIXELS, {"material": "gold", "raytrace": True}),
        ("Spin", "render", ".mp4", 30, FRAMES, FILM | {"animate": "spin"}),
        ("Pop, and fade", "render", ".gif", 30, FRAMES, FILM | {"animate": "pop", "out": "fade"}),
        ("Rise, clear", "render", ".webm", 30, FRAMES, FILM | _CLEAR | {"animate": "rise"}),
        ("Flip", "render", ".mov", 30, FRAMES, FILM | {"animate": "flip"}),
        ("Write", "render", ".webp", 30, BLOCK, FILM | {"animate": "write"}),
        ("Font's axes", "render", ".webp", 30, FRAMES, FILM | {"to_variation": {"wght": 900}}),
        ("Drop", "render", ".glb", 100, BLOCK, SERIF | {"animate": "drop"}),
        ("Page", "render", ".html", 1000, PAGE, SERIF),
        ("Page of balloons", "render", ".html", 60, BLOCK, {"look": "balloon"}),
        ("Page of neon", "render", ".html", 60, BLOCK, {"look": "neon"}),
    ],
}  # fmt: skip
DESIGNS = {title: [Job(*row) for row in rows] for title, rows in _DESIGNS.items()}


def selection(count):
    text = words(count)
    return lambda: gc.layout(text, **SERIF).selection(1, count - 1)


def shape_booleans(count):
    text = gc.outline(words(count), **SERIF)
    return lambda: (text.offset(1).filled() - text).save("shape.svg")


def mesh_booleans(count):
    text = gc.extrude(words(count), **SERIF)
    return lambda: (text - text.moved(0.3, 0.3, 1)).split()


def stacked(count):
    text = gc.outline(words(count), **SERIF)
    return lambda: gc.stack((text.hull(), 3, "navy"), gc.Layer(text, 1, "gold", bevel=0.1)).volume


def loaded(suffix, count, **keywords):
    (path,) = gc.extrude(words(count), **SERIF).save(f"loaded{suffix}", **keywords)
    return partial(gc.Mesh.load, path)


def notebook(count):
    return gc.extrude(words(count), **SERIF)._repr_mimebundle_


def labels(count):
    context = headless()
    context.simple_framebuffer((640, 360)).use()
    places = np.random.default_rng(0).uniform((0, 0), (640, 360), (count, 2))
    texts = inputs.names(count, inputs.CYRILLIC_AND_GREEK)

    def draw():
        batch = TextBatch(context, declutter=True, background="#000a")
        batch.add_many(texts, position=places, rotation=20)
        batch.draw()
        context.finish()
        batch.pick(320, 180)
        batch.release()

    return draw


def read(suffix, count):
    path = inputs.table(inputs.names(count), suffix)
    return partial(parse_table, Path(path).read_bytes(), path, ["name"])


def packed(format, count):
    design, rows = gc.Design("sign", "{name}", hole=4), inputs.table(inputs.names(count))
    return lambda: gc.batch(design, rows, mkdtemp(dir="."), format=format, pack=(250, 210), jobs=1)


CALLS = [
    Call("A selection's boxes", 20_000, "characters", selection),
    Call("Offset and subtract shapes", 500, "characters", shape_booleans),
    Call("Subtract and split meshes", 100, "characters", mesh_booleans),
    Call("Stack", 200, "characters", stacked),
    Call("Load a 3MF", 500, "characters", partial(loaded, ".3mf")),
    Call("Load a compact GLB", 500, "characters", partial(loaded, ".glb", compact=True)),
    Call("Show in a notebook", 200, "characters", notebook),
    Call("Declutter, draw and pick", 10_000, "labels", labels),
    *(
        Call(f"Read a table {suffix}", 10_000, "rows", partial(read, suffix))
        for suffix in (".csv", ".xlsx", ".ods", ".xls")
    ),
    Call("Pack plates", 30, "rows", partial(packed, "3mf")),
    Call("Pack sheets to cut", 30, "rows", partial(packed, "svg")),
]
