"""A model a character, staged so that a page can set new text with them."""

from typing import Any

import numpy as np

from glyphcast.atlases.kit import kit
from glyphcast.atlases.shaping import UNSHAPED_SCRIPTS
from glyphcast.core.entrance import keywords_of
from glyphcast.core.options import declared
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.request import Request
from glyphcast.rendering.stage import Stage, Subject
from glyphcast.text.characters import scripts_in
from glyphcast.text.layout import Layout
from glyphcast.text.options import LetterOptions

_ROOM = 6.0, 2.0  # ems, at least; the page fits its text to the room
_MOST = 400


def can_set(layout: Layout, curves: CurveOptions) -> bool:
    """Return whether one model after another would look like this text."""
    curved = curves.curve() is not None
    options = layout.styles[0].options
    one_style = len({id(style.options) for style in layout.styles}) == 1
    simple = scripts_in(layout.text) <= UNSHAPED_SCRIPTS and len(set(layout.text)) <= _MOST
    return (
        simple
        and one_style
        and not (curved or layout.vertical or options.underline or options.strike)
    )


def staged_kit(
    layout: Layout, request: Request, keywords: dict[str, Any]
) -> tuple[Show, dict[str, Any]]:
    """Return the models and their metrics. `keywords` are those that made the text solid."""
    letter = {name: getattr(layout.styles[0].options, name) for name in declared(LetterOptions)}
    given = letter | keywords | {"font": layout.font, "size": layout.size, "missing": "skip"}
    accepted = keywords_of(kit)
    given = {name: value for name, value in given.items() if name in accepted.options}
    for name in accepted.unmet(given):
        del given[name]
    made = kit(**given, chars=layout.text, ranges="32-126")
    scene = Scene()
    for mesh in made.meshes.values():
        scene.add(mesh)
    scene = MaterialOptions.among(keywords).on_scene(scene)
    room = np.maximum((layout.width, layout.height), np.multiply(_ROOM, layout.size))
    box = np.column_stack((np.outer((-0.5, 0.5), room), scene.bounds[:, 2]))
    stage = Stage(Subject(scene, room=box), request.picture, AnimationOptions())
    metrics = made.data()
    metrics["models"] = {char: nth for nth, char in enumerate(made.meshes)}
    metrics["boxes"] = [mesh.bounds[:, :2].ravel().tolist() for mesh in made.meshes.values()]
    metrics["spacing"] = letter["letter_spacing"] * layout.size
    metrics["leading"] = metrics["metrics"]["lineHeight"] * layout.block.line_spacing
    metrics["align"] = {"center": 0.5, "right": 1, "end": 1}.get(layout.block.align, 0)
    return Show(stage), metrics | {"room": room.tolist()}
