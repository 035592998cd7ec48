"""Each option has an effect, and the same one by keyword and by flag."""

from pathlib import Path

import pytest
import reference
from judges import ROBOTO, installed

import glyphcast as gc
from glyphcast.cli.main import main
from glyphcast.core.options import all_declared
from glyphcast.extrusion.extrude import STAGES
from glyphcast.jobs.spelling import flag_of

OPTIONS = all_declared(STAGES)
TEXT = "AV\tfi, <u>wonderful</u> day in May\n直"
BEVELLED, WRAPPED = {"bevel": 0.02}, {"width": 6}
PICTURE = Path(__file__).parents[1] / "docs/images/bevels.png"
ARCHED, ON_PATH = {"arc": 9}, {"path": "M0,0 Q20,9 40,0"}

# Its value as a keyword and as typed, and the other options that it needs.
CASES = {
    "font": ("Lato", "Lato", {}),
    "font_index": (2, "2", {"font": installed("Noto Sans CJK SC").path}),
    "weight": (700, "700", {}),
    "italic": (True, None, {}),
    "instance": ("Bold", "Bold", {"font": str(ROBOTO)}),
    "variations": ({"wght": 650, "wdth": 80}, "wght=650,wdth=80", {"font": str(ROBOTO)}),
    "size": (2, "2", {}),
    "letter_spacing": (-0.1, "-0.1", {}),
    "kerning": (False, None, {}),
    "features": ({"liga": 0}, "liga=0", {}),
    "language": ("ja", "ja", {}),
    "slant": (10, "10", {}),
    "outline_offset": (-0.01, "-0.01", {}),
    "stroke": (0.02, "0.02", {}),
    "baseline_shift": (1, "1", {}),
    "underline": (True, None, {}),
    "strike": (True, None, {}),
    "cap_height": (2, "2", {}),
    "anchor": ("top-right", "Top-Right", {}),
    "align": ("center", "center", {}),
    "line_spacing": (2, "2", {}),
    "tab_size": (9, "9", {}),
    "direction": ("ttb", "ttb", {}),
    "width": (6, "6", {}),
    "balance": (True, None, {"width": 15}),
    "hyphenate": (True, None, WRAPPED | {"language": "en"}),
    "fit": ((5, 2), "5x2", {}),
    "fallback": (["IPAGothic"], "IPAGothic", {}),
    "missing": ("skip", "skip", {"fallback": (), "missing": "box"}),
    "markup": (True, None, {}),
    "depth": (1, "1", {}),
    "bevel": (0.02, "0.02", {}),
    "bevel_thickness": (0.05, "0.05", BEVELLED),
    "bevel_segments": (2, "2", BEVELLED),
    "bevel_profile": ("chisel", "chisel", BEVELLED),
    "quality": (8, "8", {}),
    "flat_walls": (True, None, {}),
    "color": ((1, 0, 0), "#f00", {}),
    "materials": ("cluster", "cluster", {}),
    "units": ("mm", "mm", {}),
    "manner": ("rigid", "rigid", ARCHED),
    "arc": (9, "9", {}),
    "arc_side": ("bottom", "bottom", ARCHED),
    "arc_angle": (-45, "-45", ARCHED),
    "arc_span": (360, "360", ARCHED),
    "path": ([(0, 0), (30, 9)], "M0,0 30,9", {}),
    "path_offset": (2, "2", ON_PATH),
    "path_align": ("end", "end", ON_PATH),
    "path_closed": (True, None, {"path": "M0,0 V30 H30 V0", "path_align": "center"}),
    "cylinder": (9, "9", {}),
    "cylinder_inside": (True, None, {"cylinder": 9}),
    "sphere": (9, "9", {}),
    "material": ("gold", "Gold", {}),
    "cap_material": ("red", "red", {}),
    "bevel_material": ("neon", "neon", BEVELLED),
    "wall_material": ("glass", "glass", {}),
    "letter_materials": (["gold", (0, 0, 1)], "gold,rgb(0,0,255)", {}),
    "metal": (1, "1", {}),
    "roughness": (0.1, "0.1", {}),
    "opacity": (0.5, "0.5", {}),
    "emission": (2, "2", {}),
    "rim_light": (0.5, "0.5", {}),
    "gradient": (["red", "blue"], "red, blue", {}),
    "gradient_angle": (45, "45", {"gradient": "red,blue"}),
    "texture": (PICTURE, str(PICTURE), {}),
}


@pytest.mark.parametrize("name", [name for name in OPTIONS if name != "along"])
def test_option(name, tmp_path):
    value, typed, others = CASES[name]
    gc.extrude(TEXT, **others).save(tmp_path / "without.glb")
    gc.extrude(TEXT, **others | {name: value}).save(tmp_path / "keyword.glb")

    words = [
        f"{flag_of(other, OPTIONS[other])}={given or 'none'}" for other, given in others.items()
    ]
    flag = flag_of(name, OPTIONS[name])
    words += [flag, typed] if typed else [flag if value else flag.replace("--", "--no-")]
    assert main(["mesh", TEXT, *words, "-o", str(tmp_path / "flag.glb")]) == 0

    without, keyword, flag = (
        (tmp_path / f"{n}.glb").read_bytes() for n in ("without", "keyword", "flag")
    )
    assert without != keyword == flag


def test_the_reference_is_up_to_date():
    assert (Path(__file__).parents[1] / "docs/options.md").read_text("utf-8") == reference.page()
