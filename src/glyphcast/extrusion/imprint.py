"""Joining letters to a model, or cutting them from it, with the colours of both.

Each function takes `solid`, the model's Manifold, which its caller has already made for rays.
"""

from dataclasses import replace

from manifold3d import Manifold

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError
from glyphcast.mesh.booleans import as_manifold, combined
from glyphcast.mesh.deferred import Ready
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.volumes import united


def with_raised(model: Mesh, solid: Manifold, letters: Mesh) -> Mesh:
    """Return the union. Letters are a volume of their own colour, or of what they stand on."""
    if not (model.is_painted or letters.is_painted):
        return combined([model, letters], first=solid)
    if model.is_painted and not all(material.color for material in letters.materials):
        beneath = _part_under(letters, model).materials[0]
        materials = tuple(own if own.color else beneath for own in letters.materials)
        letters = replace(letters, materials=materials)
    return united([model, letters])


def with_engraved(model: Mesh, solid: Manifold, letters: Mesh) -> Mesh:
    """Return the difference. Cut faces have the letters' colour, or that of what they cut."""
    if model.is_painted and not letters.is_painted:
        return model - letters
    mesh = combined([model, letters], subtract=True, first=solid)
    whole = letters.in_one_piece()
    volumes = (combined([volume, whole], subtract=True) for volume in model.volumes)
    mesh = replace(mesh, volumes=tuple(volume for volume in volumes if len(volume.faces)))
    if model.one_piece or letters.one_piece:
        one_piece = combined([model.in_one_piece(), whole], subtract=True)
        mesh = replace(mesh, one_piece=Ready(one_piece))
    return mesh


def with_inlay(model: Mesh, solid: Manifold, letters: Mesh, advance: Floats) -> Mesh:
    """Return the model with the letters sunk into it, as a volume of their own colour.

    Their tops are the model's surface under the transform `advance`, which lifts it by a hair:
    faces that lay exactly in one another would make slivers. A file with no colours would show
    nothing of an inlay, so it holds the cut alone.
    """
    if not letters.is_painted:
        raise OptionError("an inlay needs a colour of its own. Give a color.", option="color")
    plugs = letters & model.transformed(advance)
    engraved = with_engraved(model, solid, letters)
    return replace(with_raised(model, solid, plugs), one_piece=Ready(engraved.in_one_piece()))


def _part_under(letters: Mesh, model: Mesh) -> Mesh:
    """Return the filament's part that the letters reach into most."""
    parts = model.parts()
    if len(parts) == 1:
        return parts[0]
    feet = as_manifold(letters)
    return max(parts, key=lambda part: (as_manifold(part) ^ feet).volume())
