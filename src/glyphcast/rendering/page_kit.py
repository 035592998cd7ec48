"""A model a character, staged so that a page can set new text with them."""

from typing import Any

import numpy as np

from glyphcast.atlases.kit import OPTIONS, kit
from glyphcast.atlases.shaping import UNSHAPED_SCRIPTS
from glyphcast.core.options import declared
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.stage import Stage
from glyphcast.text.characters import scripts_in
from glyphcast.text.layout import Layout
from glyphcast.text.options import LetterOptions

_ROOM = 6.0, 2.0  # ems, at least; the page fits its text to the room
_MOST = 400


def can_set(layout: Layout, keywords: dict[str, Any]) -> bool:
    """Would one model after another look like this text?"""
    curved = keywords.keys() & {"along", "arc", "path", "cylinder", "sphere"}
    options = layout.styles[0].options
    one_style = len({id(style.options) for style in layout.styles}) == 1
    simple = scripts_in(layout.text) <= UNSHAPED_SCRIPTS and len(set(layout.text)) <= _MOST
    return (
        simple
        and one_style
        and not (curved or layout.vertical or options.underline or options.strike)
    )


def staged_kit(layout: Layout, keywords: dict[str, Any]) -> tuple[Show, dict[str, Any]]:
    letter = {name: getattr(layout.styles[0].options, name) for name in declared(LetterOptions)}
    given = letter | keywords | {"font": layout.font, "size": layout.size, "missing": "skip"}
    made = kit(
        **{k: v for k, v in given.items() if k in OPTIONS}, chars=layout.text, ranges="32-126"
    )
    scene = Scene()
    for mesh in made.meshes.values():
        scene.add(mesh)
    scene = MaterialOptions.among(keywords).on_scene(scene)
    room = np.maximum((layout.width, layout.height), np.multiply(_ROOM, layout.size))
    box = np.column_stack((np.outer((-0.5, 0.5), room), scene.bounds[:, 2]))
    still = {name: value for name, value in keywords.items() if name != "animate"}
    stage = Stage(scene, False, still, box)
    metrics = made.data()
    metrics["models"] = {char: nth for nth, char in enumerate(made.meshes)}
    metrics["boxes"] = [mesh.bounds[:, :2].ravel().tolist() for mesh in made.meshes.values()]
    metrics["spacing"] = letter["letter_spacing"] * layout.size
    metrics["leading"] = metrics["metrics"]["lineHeight"] * layout.block.line_spacing
    metrics["align"] = {"center": 0.5, "right": 1, "end": 1}.get(layout.block.align, 0)
    return Show(stage), metrics | {"room": room.tolist()}
