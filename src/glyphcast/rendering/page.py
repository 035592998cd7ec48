"""One HTML file that holds a show and the viewer, and needs nothing else."""

import base64
import re
import zlib
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from glyphcast.rendering.flat import Flat
from glyphcast.rendering.packet import Packet
from glyphcast.rendering.rasterizer import Show

VIEWER = files(__package__) / "viewer"
_MODULES = ("packet", "painter", "orbit", "viewer", "kit", "page")  # each after those it imports


def page(show: Show | Flat, animated: bool, facts: dict[str, Any], kit: Any = None) -> str:
    """Return the page. `facts` are its text and background, and a `kit` is models and metrics."""
    packet = Packet()
    head = facts | {"picture": packet.picture(show, animated)}
    if kit:
        head["kit"] = {"picture": packet.picture(kit[0], False), **kit[1]}
    sources = ((VIEWER / f"{name}.js").read_text("utf-8") for name in _MODULES)
    return Template((VIEWER / "page.html").read_text("utf-8")).substitute(
        title=escape(" ".join(facts["text"].split())[:80] or "glyphcast"),
        packet=base64.b64encode(zlib.compress(packet.sealed(head), 3)).decode(),
        script=re.sub(r"^(import .*\n|export )", "", "\n".join(sources), flags=re.M),
    )
