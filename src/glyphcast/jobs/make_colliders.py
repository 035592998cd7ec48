"""Make rigid bodies for a physics engine, with their colliders, mass and inertia.

examples:
  glyphcast colliders "BOOM" --collider pieces --size 100 --units mm --mass 2 -o boom.glb
  glyphcast colliders "two words" --body word -o words.xml
"""

from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.core.files import Destination
from glyphcast.core.options import declared
from glyphcast.extrusion.extrude import letters
from glyphcast.jobs.report import counted, fonts_note
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.bodies import FORMS as FORMS
from glyphcast.rendering.motion.bodies import OPTIONS as OPTIONS
from glyphcast.rendering.motion.bodies import STAGES as STAGES
from glyphcast.rendering.motion.bodies import BodyOptions, colliders
from glyphcast.text import engine

TAKES_TEXT = True


def lay_out(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    if text is None:
        raise OptionError("colliders need text. Give TEXT, or --text-file PATH.")
    return engine.set_text(text, options), engine.later_options(options)


def subject(text: Any, options: dict[str, Any]) -> Scene:
    return letters(text, **{k: v for k, v in options.items() if k not in declared(BodyOptions)})


def make(text: Any, options: dict[str, Any], path: Destination) -> str:
    made = colliders(text, **options)
    made.save(path)
    parts = sum(len(node.physique.colliders) for node in made.nodes if node.physique)
    notes = counted(len(made), "body", "bodies"), counted(parts, "collider"), fonts_note([text])
    return f"{', '.join(filter(None, notes))}: {path}"
