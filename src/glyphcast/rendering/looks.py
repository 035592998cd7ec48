"""Looks: named sets of defaults for a picture. Any option that the user gives overrides them.

To add a look, add one entry to `LOOKS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Look:
    """The defaults of one look, as keywords of `gc.render`."""

    about: str
    lettering: Mapping[str, Any] = field(default_factory=dict)
    form: Mapping[str, Any] = field(default_factory=dict)
    """The solid's options, with lengths in ems."""
    finish: Mapping[str, Any] = field(default_factory=dict)
    picture: Mapping[str, Any] = field(default_factory=dict)


PLAIN = Look("Plastic letters with a small bevel", form={"bevel": 0.018})

LOOKS = {
    "gold": Look(
        "Polished gold serif letters on a black mirror",
        {"font": "Playfair Display", "weight": 800},
        {"depth": 0.16, "bevel": 0.025},
        {"material": "gold"},
        {"floor": "mirror", "background_gradient": ("#050506", "#1d1a17")},
    ),
    "chrome": Look(
        "Heavy chrome letters that mirror a horizon",
        {"font": "Montserrat", "weight": 900},
        {"depth": 0.2, "bevel": 0.03},
        {"material": "chrome"},
        {"floor": "mirror", "background_gradient": ("#03040a", "#141c33")},
    ),
    "balloon": Look(
        "Glossy balloons",
        {"font": "Fredoka", "weight": 700},
        {"bevel": 0.03},
        {"material": "plastic"},
        {"background_gradient": ("#ffe3ec", "#ffc9dc")},
    ),
    "neon": Look(
        "Glowing tubes on a dark wall",
        {"font": "Pacifico"},
        {"bevel": 0.02},
        {"material": "neon"},
        {"floor": "wall", "background": "#0d0b14"},
    ),
    "retro": Look("Outlined script with a long shadow"),
    "glass": Look(
        "Thick clear glass",
        {"font": "Montserrat", "weight": 700},
        {"depth": 0.3, "bevel": 0.04},
        {"material": "glass"},
        {"floor": "mirror", "background_gradient": ("#0b2a4a", "#7fc4d8")},
    ),
    "candy": Look("Shiny sweets with a white rim"),
    "stone": Look("Letters that are carved from stone"),
}
