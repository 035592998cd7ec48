"""What the studio offers: its tabs, their files, and controls made from the options."""

import sys
from functools import cache
from typing import Any, NamedTuple

from glyphcast.core.kinds import Number, Whole
from glyphcast.core.options import NO_FLAG, Option, declared
from glyphcast.gl.labels.modes import MODES
from glyphcast.jobs import registry
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.spelling import default_of
from glyphcast.mesh.materials import PRESETS, MaterialKind
from glyphcast.rendering.motion.animations import ANIMATIONS

_BATCH_OPTIONS = ("pack", "sheet", "encoding")  # The others would start processes, or lose files.
_FIRST_OPTIONS = 8
_SOLIDS = (".stl", ".3mf", ".glb", ".obj", ".ply", ".svg", ".dxf")


class Tab(NamedTuple):
    """One tab of the page."""

    outputs: dict[str, tuple[str, ...]]  # the suffixes that each maker writes; the first is usual
    first: str  # the options that matter most
    text: str | None
    example: dict[str, str]
    withheld: tuple[str, ...] = ()  # options that would read other files in turn
    in_the_view: tuple[str, ...] = ()  # options whose controls are on the view's toolbar
    takes_table: bool = False
    is_live: bool = False  # Its letters are shown at once, and fused afterwards.

    def options(self) -> dict[str, tuple[str, Option]]:
        """Return each option that the tab offers, with the name of its group."""
        found: dict[str, tuple[str, Option]] = {}
        for make in self.outputs:
            for group, options in registry.maker(make).groups.items():
                for name, option in options.items():
                    if name not in self.withheld and option.flag != NO_FLAG:
                        found.setdefault(name, (group, option))
        if self.takes_table:
            found |= {name: ("Batch", declared(BatchOptions)[name]) for name in _BATCH_OPTIONS}
        return found


_TAG = {"plate": "rounded", "plate_width": "70", "plate_height": "22", "rim": "1", "hole": "4"}
TABS = {
    "text": Tab(
        {
            "mesh": _SOLIDS,
            "render": (".png", ".gif", ".webp", ".mp4", ".html", ".glb"),
            "colliders": (".glb", ".xml"),
        },
        "font variations size depth bevel material color",
        "Hello",
        {"size": "20", "bevel": "0.4", "material": "gold"},
        withheld=("design", "model"),
        in_the_view=("mode", "animate"),
        is_live=True,
    ),
    "logo": Tab(
        {"logo": (".png", ".svg", ".stl", ".3mf", ".glb", ".obj", ".ply", ".dxf")},
        "top bottom font variations center separator color ring_color diameter",
        None,
        {"top": "NORTH STAR", "bottom": "EST. 1921", "separator": "star", "outline_offset": "0.2"}
        | {"color": "#f0c050", "ring_color": "#1d3563"},
    ),
    "sign": Tab(
        {"sign": (".3mf", ".stl", ".glb", ".obj", ".ply", ".svg", ".dxf")},
        "font variations plate style size margin hole color plate_color",
        "Olivia",
        {"hole": "4", "plate_color": "#0f8b8d"},
    ),
    "batch": Tab(
        {"sign": (".3mf", ".stl", ".glb", ".obj", ".ply", ".svg", ".dxf")},
        "font variations plate plate_width plate_height hole color plate_color pack",
        "{name}",
        _TAG | {"size": "11", "plate_color": "#c8452f"},
        takes_table=True,
    ),
    "atlas": Tab(
        {"atlas": (".png",), "kit": (".glb", ".obj")},
        "font variations type em_pixels distance_range chars",
        None,
        {},
    ),
}
FUNCTIONS = {"mesh": "extrude"}
"""The public function that the page's Python calls, where it has not the product's name."""
TABLE = "name\nOlivia\nMaximilian\nZoë\nAmir\nPriya\nChen"
_NAMES = {
    ("render", ".html"): "Web page",
    ("render", ".glb"): "Animated GLB",
    ("colliders", ".glb"): "GLB with colliders",
    ("colliders", ".xml"): "MuJoCo XML",
    ("atlas", ".png"): "Atlas: PNG, JSON, BMFont",
    ("kit", ".glb"): "Kit: GLB, JSON",
    ("kit", ".obj"): "Kit: OBJ, JSON",
}


@cache
def all_tabs() -> dict[str, Tab]:
    """Return the tabs above, and one for each other product that is registered and loads."""
    shown = {make for tab in TABS.values() for make in tab.outputs}
    tabs = dict(TABS)
    for name in registry.names():
        if name not in shown:
            try:
                tabs.setdefault(name, _tab_for(name))
            except registry.PluginError as error:
                print(f"warning: {error}", file=sys.stderr)
    return tabs


def _tab_for(name: str) -> Tab:
    """Return a tab that is made from a product's options alone."""
    product = registry.maker(name)
    typable = [key for key, option in product.options.items() if option.flag != NO_FLAG]
    first = typable[:_FIRST_OPTIONS]
    first += [key for key in ("font", "variations") if key in typable and key not in first]
    text = "Hello" if product.takes_text else None
    return Tab({name: product.suffixes}, " ".join(first), text, {})


@cache
def options_of(tab: str) -> dict[str, Option]:
    """Return the options that a tab offers, by keyword."""
    return {name: option for name, (_, option) in all_tabs()[tab].options().items()}


def described() -> dict[str, Any]:
    """Return what the page builds itself from."""
    tabs = {name: _described(tab) for name, tab in all_tabs().items()}
    return {"tabs": tabs, "table": TABLE, "modes": list(MODES), "animations": list(ANIMATIONS)}


def _described(tab: Tab) -> dict[str, Any]:
    return {
        "outputs": [
            {"value": make + suffix, "name": _NAMES.get((make, suffix), suffix[1:].upper())}
            for make, suffixes in tab.outputs.items()
            for suffix in suffixes
        ],
        "first": tab.first.split(),
        "example": {
            "text": tab.text,
            "options": {name: [typed] for name, typed in tab.example.items()},
        },
        "controls": [
            _control(option) | {"name": name, "group": group}
            for name, (group, option) in tab.options().items()
            if name not in tab.in_the_view
        ],
    }


def _control(option: Option) -> dict[str, Any]:
    """Return the description of an option's control."""
    kind = option.kind
    control: dict[str, Any] = {
        "type": "text" if kind.repeats else kind.control,
        "help": option.help.replace("`", ""),
        "default": default_of(option),
        "repeats": kind.repeats,
        "upload": kind.takes_file and not kind.repeats,
    }
    if control["type"] == "choice" or isinstance(kind, MaterialKind):
        control |= {"type": "choice", "choices": list(getattr(kind, "names", PRESETS))}
    if control["type"] == "number":
        control["step"] = 1 if isinstance(kind, Whole) else 0.1
        control["slides"] = isinstance(kind, Number) and (kind.low, kind.high) == (0, 1)
    return control
