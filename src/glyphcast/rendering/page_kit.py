"""A kit for a page: models of characters, with which it sets the text that is typed.

`viewer/kit.js` reads what this writes.
"""

import unicodedata
from dataclasses import replace
from typing import Any

import numpy as np

from glyphcast.atlases.charset import CharsetOptions
from glyphcast.atlases.contents import Contents
from glyphcast.atlases.kit import kit
from glyphcast.atlases.metrics import described
from glyphcast.atlases.shaping import UNSHAPED_SCRIPTS
from glyphcast.core.arrays import Floats
from glyphcast.core.entrance import keywords_of
from glyphcast.core.errors import OptionError, TextError
from glyphcast.core.material import Material
from glyphcast.core.options import declared
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.extrusion.extrude import outline
from glyphcast.extrusion.options import SolidOptions
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.materials import PRESETS
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.camera import Camera
from glyphcast.rendering.motion.animations import STILL, AnimationOptions
from glyphcast.rendering.page_models import Piece, in_palette, shared
from glyphcast.rendering.page_motion import BOX_HEIGHT, TypedMotion, typed_motion
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.request import Request
from glyphcast.rendering.stage import Stage, Subject
from glyphcast.text.characters import scripts_in
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.options import LetterOptions

# These are ASCII, Latin-1 but for its soft hyphen, and Latin Extended-A.
_LATIN = "".join(map(chr, (*range(0x20, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x17F))))
_LATIN += "ȘșȚțẞ–—‘’‚“”„•…‹›€™"
_VIETNAMESE = "".join(map(chr, range(0x1EA0, 0x1EFA))) + "ƠơƯư"
_LEAST_ROOM = 6.0, 2.0  # ems across and up. The page fits its text to the room.
_MOST_ENLARGED = 1.5
# Balloons and tubes have triangles by the square of their quality.
_BALLOON_QUALITY, _LEAST_QUALITY = 20, 12
_BALLOON_THICKNESS = 0.18  # ems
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
    """Return the models, and the facts by which a page sets, colours and moves them.

    `keywords` are those that made the text solid.
    """
    if not is_plain_enough(keywords):
        message = "a kit's letters have no layers and no long shadow. Leave out kit."
        raise OptionError(message, option="kit")
    given = _kit_keywords(layout, keywords, "quality" in request.solid.given)
    letters = _characters_for(layout, TextOptions.among(given))
    assert letters.charset is not None
    models, pieces = shared(letters.charset, SolidOptions.among(given).at_any_size())
    if not models:
        raise OptionError("none of a kit's characters draws anything. Leave out kit.", option="kit")
    finish = MaterialOptions.among(keywords)
    cycle = _materials_in_turn(layout, finish)
    palette = list(dict.fromkeys(cycle))
    scene = Scene()
    for model in in_palette(models, finish, palette):
        scene.add(model)

    room, enlarges = _room_for(layout, request, scene.bounds[:, 2])
    stage, motion = _stage_for(scene, room, layout, request)
    facts = _metrics(letters, pieces, layout) | {
        "models": [_model_facts(model, len(palette) or 1) for model in scene.meshes],
        "bounds": scene.bounds[:, :2].ravel().tolist(),
        "turns": [palette.index(material) for material in cycle] or [0],
        "room": room[:, :2].ravel().tolist(),
        "enlarges": enlarges,
        "floats": stage.floor_kind in ("wall", "none") or request.picture.floor == "behind",
        "motion": motion and _motion_facts(motion),
    }
    return Show(stage), facts


def _materials_in_turn(layout: Layout, finish: MaterialOptions) -> list[Material]:
    """Return the material of one letter after another, or none if they are all alike."""
    if finish.letter_materials:
        return list(finish.letter_materials)
    style_of = dict(zip(layout.clusters.tolist(), layout.style_ids.tolist()))
    styles = (style for at, style in style_of.items() if not layout.text[at].isspace())
    colors = [layout.styles[style].color for style in styles]
    material = finish.material or PRESETS["plastic"]
    return [material._replace(color=color) for color in colors] if any(colors) else []


def _room_for(layout: Layout, request: Request, depths: Floats) -> tuple[Floats, float]:
    """Return the (2, 3) box that a typed text must fit in, and how much it may be enlarged."""
    ink = outline(layout).bounds
    camera = request.picture.camera
    if isinstance(camera, Camera) and camera.fit is None:  # It looks at the first text's place.
        return np.column_stack((ink, depths)), 1.0
    size = np.maximum((layout.width, layout.height), np.multiply(_LEAST_ROOM, layout.size))
    return np.column_stack((ink.mean(0) + [-size / 2, size / 2], depths)), _MOST_ENLARGED


def _stage_for(
    scene: Scene, room: Floats, layout: Layout, request: Request
) -> tuple[Stage, TypedMotion | None]:
    """Return a stage that has space and shaders for the motion of any text, and that motion."""

    def staged(box: Floats) -> Stage:
        return Stage(Subject(scene, room=box), request.picture, AnimationOptions())

    stage, animation = staged(room), request.film.animation
    if animation.script is None:
        return stage, None
    upright = np.eye(4)
    upright[:3, :3] = stage.frame[:3, :3] * stage.em
    width, _, depth = np.ptp(room, axis=0).tolist()
    motion = typed_motion(animation.script, layout, upright, width, depth)
    if motion is None:
        return stage, None

    reach = motion.reach * layout.size
    if stage.floor is not None and stage.floor_kind != "wall":
        reach[0] *= upright[1, :3] < 0.5  # The floor stays under the letters at rest.
    stage = staged(room + reach)
    hooks = motion.hooks if any(motion.hooks) else animation.solid_hooks
    stage.animation = replace(STILL, solid_hooks=hooks)
    stage.motion = stage.motion._replace(fades=motion.fades)
    return stage, motion


def _metrics(letters: Contents, pieces: dict[str, list[Piece]], layout: Layout) -> dict[str, Any]:
    data = described(letters, (), layout.size)
    advances = {chr(glyph["unicode"]): glyph["advance"] for glyph in data["glyphs"]}
    return {
        "em": layout.size,
        "glyphs": {
            char: {"advance": advance, "pieces": list(map(list, pieces.get(char, ())))}
            for char, advance in advances.items()
        },
        "kerning": {
            chr(pair["unicode1"]) + chr(pair["unicode2"]): np.float32(pair["advance"])
            for pair in data["kerning"]
        },
        "spacing": layout.styles[0].options.letter_spacing * layout.size,
        "leading": data["metrics"]["lineHeight"] * layout.block.line_spacing,
        "align": _ALIGN_SHARES.get(layout.block.align, 0),
    }


def _model_facts(model: Mesh, palette_size: int) -> dict[str, Any]:
    return {
        "box": model.bounds[:, :2].ravel().tolist(),
        "materials": len(model.materials) // palette_size,
    }


def _motion_facts(motion: TypedMotion) -> dict[str, Any]:
    rows = [
        {
            "moves": row.moves.tobytes(),
            "frames": row.moves.shape[0],
            "count": row.moves.shape[1],
            "duration": row.duration,
            "rest": row.rest,
            "leaves": row.leaves,
        }
        for row in motion.rows
    ]
    return {"rows": rows, "by": motion.by, "height": BOX_HEIGHT}


def _kit_keywords(layout: Layout, keywords: dict[str, Any], keeps_quality: bool) -> dict[str, Any]:
    """Return the keywords of a kit in the text's own font and form."""
    options = layout.styles[0].options
    wanted = {name: getattr(options, name) for name in declared(LetterOptions)}
    wanted |= keywords
    wanted |= {"font": layout.font, "size": layout.size, "missing": "skip"}
    is_swollen = wanted.get("inflate") or wanted.get("tube")
    if is_swollen and "quality" in wanted and not keeps_quality:
        tube = wanted.get("tube")
        wanted["quality"] = _tube_quality(tube / layout.size) if tube else _BALLOON_QUALITY
    accepted = keywords_of(kit)
    given = {name: value for name, value in wanted.items() if name in accepted.options}
    for name in declared(MaterialOptions):  # The page puts these on its own scene.
        given.pop(name, None)
    for name in accepted.unmet(given):
        del given[name]
    return given


def _tube_quality(thickness: float) -> int:
    """Return the facets round a tube so many ems thick. They sag as far as a balloon's do."""
    share = min(thickness / _BALLOON_THICKNESS, 1) ** 0.5
    return max(round(share * _BALLOON_QUALITY), _LEAST_QUALITY)


def _characters_for(layout: Layout, lettering: TextOptions) -> Contents:
    """Return the text's own characters, and those of Latin."""
    chars = layout.text + _LATIN
    if not set(_VIETNAMESE).isdisjoint(unicodedata.normalize("NFC", layout.text)):
        chars += _VIETNAMESE
    try:
        return Contents(CharsetOptions(chars=chars), lettering, bitmaps=False)
    except TextError as error:
        if error.option != "chars":
            raise
        message = "this text's letters join or change places, which a kit's cannot. Leave out kit."
        raise OptionError(message, option="kit") from None
