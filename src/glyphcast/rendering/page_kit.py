"""A kit for a page: one model for each character, with which it sets the text that is typed."""

from typing import Any

import numpy as np

from glyphcast.atlases.kit import Kit, kit
from glyphcast.atlases.shaping import UNSHAPED_SCRIPTS
from glyphcast.core.entrance import keywords_of
from glyphcast.core.errors import OptionError, TextError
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

_LEAST_ROOM = 6.0, 2.0  # ems across and up. The page fits its text to the room.
_MAX_CHARACTERS = 400
_ALIGN_SHARES = {"center": 0.5, "right": 1, "end": 1}  # of a line's spare width, on its left


def can_set(layout: Layout, curves: CurveOptions) -> bool:
    """Return whether this text would look the same if it were set as one model after another."""
    options = layout.styles[0].options
    if curves.curve() is not None or layout.vertical or options.underline or options.strike:
        return False
    if any(style.options is not options for style in layout.styles):
        return False
    needs_no_shaping = scripts_in(layout.text) <= UNSHAPED_SCRIPTS
    return needs_no_shaping and len(set(layout.text)) <= _MAX_CHARACTERS


def is_plain_enough(keywords: dict[str, Any]) -> bool:
    """Return whether a kit can have the form that these keywords of `gc.extrude` give."""
    return not (keywords.get("layers") or any(keywords.get("oblique") or ()))


def staged_kit(
    layout: Layout, request: Request, keywords: dict[str, Any]
) -> tuple[Show, dict[str, Any]]:
    """Return the models and their metrics. `keywords` are those that made the text solid."""
    if not is_plain_enough(keywords):
        message = "a kit's letters have no layers and no long shadow. Leave out kit."
        raise OptionError(message, option="kit")
    models = _kit_like(layout, keywords)
    scene = Scene()
    for mesh in models.meshes.values():
        scene.add(mesh)
    scene = MaterialOptions.among(keywords).on_scene(scene)

    room = np.maximum((layout.width, layout.height), np.multiply(_LEAST_ROOM, layout.size))
    room_box = np.column_stack(([-room / 2, room / 2], scene.bounds[:, 2]))
    stage = Stage(Subject(scene, room=room_box), request.picture, AnimationOptions())

    metrics = models.data()
    metrics["models"] = {char: number for number, char in enumerate(models.meshes)}
    metrics["boxes"] = [mesh.bounds[:, :2].ravel().tolist() for mesh in models.meshes.values()]
    metrics["spacing"] = layout.styles[0].options.letter_spacing * layout.size
    metrics["leading"] = metrics["metrics"]["lineHeight"] * layout.block.line_spacing
    metrics["align"] = _ALIGN_SHARES.get(layout.block.align, 0)
    metrics["room"] = room.tolist()
    return Show(stage), metrics


def _kit_like(layout: Layout, keywords: dict[str, Any]) -> Kit:
    """Return a kit of the text's characters and of ASCII, in the text's own font and form."""
    options = layout.styles[0].options
    wanted = {name: getattr(options, name) for name in declared(LetterOptions)}
    wanted |= keywords
    wanted |= {"font": layout.font, "size": layout.size, "missing": "skip"}
    accepted = keywords_of(kit)
    given = {name: value for name, value in wanted.items() if name in accepted.options}
    for name in declared(MaterialOptions):  # The page puts these on its own scene.
        given.pop(name, None)
    for name in accepted.unmet(given):
        del given[name]
    try:
        return kit(**given, chars=layout.text, ranges="32-126")
    except TextError as error:
        if error.option != "chars":
            raise
        message = "this text's letters join or change places, which a kit's cannot. Leave out kit."
        raise OptionError(message, option="kit") from None
