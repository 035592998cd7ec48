"""Make a model for each character, for an engine, with their metrics as JSON.

examples:
  glyphcast kit --font "Lato Black" --bevel 0.02 -o letters.glb
  glyphcast kit --chars "0123456789:" --size 10 --depth 2 -o digits.obj
"""

from typing import Any

from glyphcast.atlases.kit import OPTIONS as OPTIONS
from glyphcast.atlases.kit import STAGES as STAGES
from glyphcast.atlases.kit import kit
from glyphcast.core.files import Destination
from glyphcast.jobs.registry import as_given as lay_out  # noqa: F401
from glyphcast.jobs.report import charset_summary, counted
from glyphcast.mesh.scene import Scene

FORMS = ("nodes",)
TAKES_TEXT = False


def subject(text: None, options: dict[str, Any]) -> Scene:
    """The models in rows."""
    meshes, scene = kit(**options).meshes.values(), Scene()
    columns = int((2 * len(meshes)) ** 0.5) + 1
    for nth, mesh in enumerate(meshes):
        scene.add(mesh, (nth % columns * mesh.em, -(nth // columns) * 1.2 * mesh.em, 0))
    return scene


def make(text: None, options: dict[str, Any], path: Destination) -> str:
    made = kit(**options)
    triangles = counted(sum(len(mesh.faces) for mesh in made.meshes.values()), "triangle")
    models = counted(len(made.meshes), "model")
    return charset_summary([models, triangles], made.charset, made.save(path))
