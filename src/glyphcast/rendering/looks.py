"""Looks: named sets of defaults for a picture. Any option that the user gives overrides them.

To add a look, add one entry to `LOOKS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from glyphcast.rendering.lights import Light


@dataclass(frozen=True)
class Look:
    """The defaults of one look, as keywords of `gc.render`."""

    about: str
    lettering: Mapping[str, Any] = field(default_factory=dict)
    form: Mapping[str, Any] = field(default_factory=dict)
    """The solid's options, with lengths in ems."""
    finish: Mapping[str, Any] = field(default_factory=dict)
    picture: Mapping[str, Any] = field(default_factory=dict)
    plump: float = 0.0
    """The ems by which each outline moves outward."""
    palette: tuple[str, ...] = ()
    """Colours for one letter after another, for a text that is all in the look's own font."""


PLAIN = Look("Plastic letters with a small bevel", form={"bevel": 0.018})

LOOKS = {
    "gold": Look(
        "Polished gold serif letters on a black mirror",
        {"font": "Playfair Display", "weight": 800, "line_spacing": 0.85},
        {"depth": 0.14, "bevel": 0.028, "bevel_segments": 5},
        {"material": "gold"},
        {"floor": "mirror", "background_gradient": "#030303,#211a12,#070605", "pitch": 7},
    ),
    "chrome": Look(
        "Heavy chrome letters that mirror a horizon",
        {"font": "Montserrat", "weight": 900, "letter_spacing": 0.015},
        {"depth": 0.2, "bevel": 0.032, "bevel_segments": 5},
        {"material": "chrome"},
        {
            "environment": "horizon",
            "floor": "mirror",
            "background_gradient": "#070b1c,#17264d,#04060f,#020207",
            "pitch": 7,
        },
    ),
    "balloon": Look(
        "Glossy balloons before a pastel wall",
        {"font": "Fredoka", "weight": 700, "letter_spacing": 0.025},
        {"inflate": 1.15},
        {"material": "gloss"},
        {
            "environment": "window",
            "floor": "wall",
            "background_gradient": "#ffe3e6,#ffc2cd",
            "lights": (Light((-0.6, 0.9, 1.2), strength=0.45, softness=16),),
            "pitch": 4,
            "zoom": 0.92,
        },
        plump=0.015,
        palette=("#f51d5a", "#ff7a12", "#ffc61a", "#12bfae", "#8450e8"),
    ),
    "neon": Look(
        "Glowing tubes on a dark wall",
        {"font": "Dancing Script", "weight": 600, "line_spacing": 0.9},
        {"tube": 0.046},
        {"material": "neon"},
        {
            "environment": "night",
            "floor": "wall",
            "background": "#100c20",
            "pitch": 4,
            "zoom": 0.86,
        },
    ),
    "retro": Look(
        "Outlined script with a long shadow",
        {"font": "Pacifico", "line_spacing": 0.78},
        {
            "depth": 0.05,
            "bevel": 0.012,
            "layers": ((0.035, "#e8452c", 0.03), (0.035, "#15323d", 0.16)),
            "oblique": (0.13, -0.13),
        },
        {"material": "#fff0c8"},
        {"floor": "wall", "background_gradient": "#f7c548,#f29e38", "yaw": 0, "pitch": 0},
    ),
    "glass": Look(
        "Thick clear glass on a glossy floor",
        {"font": "Montserrat", "weight": 800, "letter_spacing": 0.015},
        {"depth": 0.3, "bevel": 0.055, "bevel_segments": 6, "quality": 48},
        {"material": "glass"},
        {
            "environment": "prism",
            "floor": "mirror",
            "background_gradient": "#160d33,#0e3f66,#03060f",
        },
    ),
    "candy": Look(
        "Shiny sweets of many colours, on white icing",
        {"font": "Fredoka", "weight": 600, "letter_spacing": 0.03},
        {"inflate": 0.7, "layers": ((0.05, "#fffaf5", 0.12),)},
        {"material": "gloss"},
        {
            "environment": "window",
            "floor": "wall",
            "background_gradient": "#b9f0ea,#8fd3f4",
            "pitch": 4,
            "zoom": 0.92,
        },
        palette=("#ff2d7a", "#ff8a00", "#2fc84a", "#a43cf0"),
    ),
    "stone": Look(
        "Chiselled stone in a low sun",
        {"font": "Playfair Display", "weight": 900, "line_spacing": 0.85},
        {"depth": 0.36, "bevel": 0.03, "bevel_profile": "chamfer"},
        {"material": "stone"},
        {"background_gradient": "#14171c,#45423e", "lights": "toward -1.3,1,0.8 #ffe9cf 0.9"},
    ),
}
