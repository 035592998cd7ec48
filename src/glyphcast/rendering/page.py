"""One HTML file that holds a show and the viewer, and needs nothing else."""

import base64
import re
import zlib
from functools import partial
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from glyphcast.rendering.flat import Flat
from glyphcast.rendering.packet import Packet
from glyphcast.rendering.page_meshes import COARSE, FINE, Precision, compacted
from glyphcast.rendering.rasterizer import Show

VIEWER = files(__package__) / "viewer"
_IMPORT = re.compile(r'^import [^;]* from "\./(\w+)\.js";\n', re.M)
_EXPORT = re.compile(r"^export (?:async )?\w+ (\w+)", re.M)


def page(show: Show | Flat, animated: bool, facts: dict[str, Any], kit: Any = None) -> str:
    """Return the page. `facts` are its text and background, and a `kit` is models and metrics."""
    packet = Packet()
    meshes: list[str] = []  # the blobs that the page must expand

    def picture_of(show: Show | Flat, animated: bool, precision: Precision) -> dict[str, Any]:
        if isinstance(show, Flat):
            return packet.picture(show, animated)
        picture = packet.picture(show, animated, partial(compacted, precision=precision))
        meshes.extend(picture["items"].values())
        return picture

    head = facts | {"picture": picture_of(show, animated, FINE)}
    if kit:
        models, kit_facts = kit
        head["kit"] = kit_facts | {"picture": picture_of(models, False, COARSE)}
        for row in kit_facts["motion"]["rows"] if kit_facts["motion"] else ():
            row["moves"] = packet.blob(row["moves"])
    head["meshes"] = sorted(set(meshes))
    return Template((VIEWER / "page.html").read_text("utf-8")).substitute(
        title=escape(" ".join(facts["text"].split())[:80] or "glyphcast"),
        packet=base64.b64encode(zlib.compress(packet.sealed(head), 3)).decode(),
        script="\n".join(_inlined("page", {}).values()),
    )


def _inlined(name: str, scripts: dict[str, str]) -> dict[str, str]:
    """Add a module to `scripts`, after those that it imports. Only its exports leave its scope."""
    if name not in scripts:
        source = (VIEWER / f"{name}.js").read_text("utf-8")
        for imported in _IMPORT.findall(source):
            _inlined(imported, scripts)
        exports = ", ".join(_EXPORT.findall(source))
        body = re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.M)
        scope = f"(async () => {{\n{body}\nreturn {{ {exports} }};\n}})()"
        scripts[name] = f"const {{ {exports} }} = await {scope};"
    return scripts
