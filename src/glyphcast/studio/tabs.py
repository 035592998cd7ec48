"""What the studio offers: its tabs, their files, and controls made from the options."""

from functools import cache
from typing import Any, NamedTuple

from glyphcast.core.kinds import Choice, ColorKind, File, Number, Switch, Whole
from glyphcast.core.options import NO_FLAG, Option, declared
from glyphcast.font.options import FontKind
from glyphcast.gl.labels.modes import MODES
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.registry import maker
from glyphcast.jobs.spelling import default_of, repeats
from glyphcast.mesh.finish import PRESETS, MaterialKind
from glyphcast.rendering.motion.animations import AnimationOptions

# These would read other files in turn, or start other processes; or the view has their controls.
_NOT_OFFERED = {"design", "model", "jobs", "scheduler", "format", "force"}
_IN_THE_VIEW = {"mode", "animate"}
_SOLIDS = (".stl", ".3mf", ".glb", ".obj", ".ply", ".svg", ".dxf")


class Tab(NamedTuple):
    outputs: dict[str, tuple[str, ...]]  # the suffixes that each maker writes; the first is usual
    first: str  # the options that matter most
    text: str | None
    example: dict[str, str]

    def options(self, batch: bool) -> dict[str, tuple[str, Option]]:
        """Each with the name of its group."""
        found: dict[str, tuple[str, Option]] = {}
        for module in map(maker, self.outputs):
            for stage in module.STAGES:
                group = stage.__name__.removesuffix("Options")
                for name in declared(stage):
                    if name in module.OPTIONS:  # which has the maker's own defaults
                        found.setdefault(name, (group, module.OPTIONS[name]))
        found |= {
            name: ("Batch", option) for name, option in declared(BatchOptions).items() if batch
        }
        return {k: v for k, v in found.items() if k not in _NOT_OFFERED and v[1].flag != NO_FLAG}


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
    ),
    "atlas": Tab(
        {"atlas": (".png",), "kit": (".glb", ".obj")},
        "font variations type em_pixels distance_range chars",
        None,
        {},
    ),
}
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
def options_of(tab: str) -> dict[str, Option]:
    return {name: option for name, (_, option) in TABS[tab].options(tab == "batch").items()}


def described() -> dict[str, Any]:
    """For the page to build itself from."""
    animations = declared(AnimationOptions)["animate"].kind
    assert isinstance(animations, Choice)
    tabs = {
        name: {
            "outputs": [
                {"value": make + suffix, "name": _NAMES.get((make, suffix), suffix[1:].upper())}
                for make, suffixes in tab.outputs.items()
                for suffix in suffixes
            ],
            "first": tab.first.split(),
            "example": {"text": tab.text, "options": {k: [v] for k, v in tab.example.items()}},
            "controls": [
                _control(option) | {"name": key, "group": group}
                for key, (group, option) in tab.options(name == "batch").items()
                if key not in _IN_THE_VIEW
            ],
        }
        for name, tab in TABS.items()
    }
    return {"tabs": tabs, "table": TABLE, "modes": list(MODES), "animations": animations.names}


def _control(option: Option) -> dict[str, Any]:
    kind = option.kind
    control: dict[str, Any] = {"help": option.help.replace("`", ""), "default": default_of(option)}
    control |= {"type": "text", "repeats": repeats(option)}
    if isinstance(kind, Switch):
        return control | {"type": "switch"}
    if isinstance(kind, Choice):
        return control | {
            "type": "choice",
            "choices": kind.names,
            "upload": kind.metavar == "SHAPE",
        }
    if isinstance(kind, MaterialKind):
        return control | {"type": "choice", "choices": list(PRESETS)}
    if isinstance(kind, Number) or kind.metavar == "N":
        share = isinstance(kind, Number) and (kind.low, kind.high) == (0, 1)
        return control | {
            "type": "number",
            "step": 1 if isinstance(kind, Whole) else 0.1,
            "slides": share,
        }
    if isinstance(kind, ColorKind):
        return control | {"type": "color"}
    if isinstance(kind, FontKind) and not repeats(option):
        return control | {"type": "font", "upload": True}
    return control | {"upload": isinstance(kind, File)}
