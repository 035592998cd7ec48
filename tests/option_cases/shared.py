"""Cases for the groups of options that many entrances take."""

from pathlib import Path

from judges import ROBOTO, installed

import glyphcast as gc
from option_cases import Case

PICTURE = Path(__file__).parents[1] / "released/designs/dot.png"
DIAGRAM = Path(__file__).parents[2] / "docs/images/bevel-sections.png"
BLOCK = PICTURE.with_name("block.stl")
LINES = "AVA\nI"


def text(em):
    """Return the cases of the font, letter and block options, for text of this size."""
    return {
        "font": Case("Lato"),
        "font_index": Case(2, "直", font=installed("Noto Sans CJK SC").path),
        "weight": Case(700),
        "italic": Case(True),
        "instance": Case("Bold", font=str(ROBOTO)),
        "variations": Case({"wght": 650, "wdth": 80}, typed="wght=650,wdth=80", font=str(ROBOTO)),
        "size": Case(0.5 * em),
        "letter_spacing": Case(0.2),
        "kerning": Case(False),
        "features": Case({"onum": 1}, "A3", typed="onum"),
        "language": Case("ja", "直"),
        "slant": Case(10),
        "outline_offset": Case(0.02 * em),
        "stroke": Case(0.03 * em),
        "baseline_shift": Case(0.3 * em, ["A", gc.Span("V", baseline_shift=0)]),
        "underline": Case(True),
        "strike": Case(True),
        "cap_height": Case(0.4 * em),
        "ink_width": Case(0.8 * em),
        "ink_height": Case(0.4 * em),
        "anchor": Case("top-right", typed="Top-Right"),
        "align": Case("right", LINES),
        "line_spacing": Case(0.7, LINES),
        "tab_size": Case(6, "I\tI"),
        "direction": Case("ttb"),
        "width": Case(1.5 * em, "AV AV"),
        "balance": Case(True, "I I I I", width=1.5 * em),
        "hyphenate": Case(True, "window", width=2.6 * em, language="en"),
        "max_lines": Case(1, LINES),
        "fit": Case((0.8 * em, 2 * em), typed=f"{0.8 * em}x{2 * em}"),
        "fallback": Case(["IPAGothic"], "直", typed="IPAGothic"),
        "missing": Case("skip", "A直", fallback=(), missing="box"),
        "markup": Case(True, "<b>I</b>"),
    }


def solid(em):
    """Return the cases of the solid options, for text of this size."""
    bevel = 0.02 * em
    return {
        "depth": Case(0.6 * em),
        "bevel": Case(bevel),
        "bevel_thickness": Case(0.5 * bevel, bevel=bevel),
        "bevel_segments": Case(1, bevel=bevel),
        "bevel_profile": Case("chisel", bevel=bevel),
        "inflate": Case(1),
        "tube": Case(0.06 * em),
        "layers": Case([(0.05 * em, "gold")], typed=f"{0.05 * em}:gold"),
        "oblique": Case((0.2 * em, -0.2 * em), typed=f"{0.2 * em},{-0.2 * em}"),
        "back_face": Case(False),
        "quality": Case(6, "O"),
        "tolerance": Case(bevel / 4, "O"),
        "flat_walls": Case(True, "O", quality=8),
        "color": Case((1, 0, 0), typed="#f00"),
        "materials": Case("cluster"),
        "units": Case("cm"),
    }


CURVE = {
    "along": Case(gc.Arc(3)),
    "manner": Case("rigid", arc=1.5),
    "arc": Case(3),
    "arc_side": Case("bottom", arc=3),
    "arc_angle": Case(-45, arc=3),
    "arc_span": Case(90, arc=3),
    "path": Case([(0, 0), (30, 9)], typed="M0,0 30,9"),
    "path_offset": Case(2, path="M0,0 Q4,4 8,0"),
    "path_align": Case("end", path="M0,0 Q4,4 8,0"),
    "path_closed": Case(True, path="M0,0 V30 H30 V0", path_align="end"),
    "cylinder": Case(2),
    "cylinder_inside": Case(True, cylinder=2),
    "sphere": Case(2),
}
MATERIAL = {
    "material": Case("gold", typed="Gold"),
    "cap_material": Case("red"),
    "bevel_material": Case("neon", bevel=0.02),
    "wall_material": Case("blue"),
    "letter_materials": Case(["gold", (0, 0, 1)], typed="gold,rgb(0,0,255)"),
    "metal": Case(1),
    "roughness": Case(0.1),
    "opacity": Case(0.5),
    "emission": Case(2),
    "rim_light": Case(0.5),
    "gradient": Case(["red", "blue"], typed="red, blue"),
    "gradient_angle": Case(45, gradient="red,blue"),
    "texture": Case(PICTURE),
}
EXTRUSION = text(1) | solid(1) | CURVE | MATERIAL


def effects(em):
    """Return the cases of the effects round flat text of this size."""
    reach = 0.1 * em
    return {
        "outline": Case(reach),
        "outline_color": Case("red", outline=reach),
        "glow": Case(reach),
        "glow_color": Case("red", glow=reach),
        "shadow": Case((reach, -reach)),
        "shadow_blur": Case(reach, shadow=(reach, -reach)),
        "shadow_color": Case("red", shadow=(reach, -reach)),
    }


CHARSET = {
    "chars": Case("AB", chars="A"),
    "ranges": Case("48-49"),
    "text_file": Case(Path(__file__).with_name("letters.txt")),
    "encoding": Case("windows-1252", text_file=Path(__file__).with_name("letters.txt")),
}
BODY = {
    "collider": Case("box"),
    "body": Case("word"),
    "mass": Case(5),
}
DRAPE = {
    "at": Case((5, 2, 5)),
    "toward": Case((0, 0, 1)),
    "up": Case((1, 0, 0)),
    "height": Case(2),
}
