"""Reading a 3MF file, with the roles that a slicer's project gives to its volumes.

A project holds more than what is printed: negative volumes, modifiers, and volumes that block or
enforce support. The model itself does not tell them apart. PrusaSlicer lists them in a file of its
own, as ranges of an object's triangles. Bambu Studio and OrcaSlicer list them in another, as an
object's components. The same files give each part its filament.
"""

import colorsys
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import zip_longest
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np
import orjson

from glyphcast.core.arrays import Floats, distinct
from glyphcast.core.color import Color
from glyphcast.core.errors import LimitError
from glyphcast.core.material import Material
from glyphcast.core.options import COLOR
from glyphcast.core.threads import require_memory
from glyphcast.io.filaments import numbered_material
from glyphcast.io.unzipping import Archive
from glyphcast.io.volumes import (
    BYTES_A_FACE,
    UNPAINTED,
    Model,
    ModelObject,
    UnreadableError,
    Volume,
)

MAX_UNPACKED_BYTES = 2**31
MAX_VOLUMES = 100_000
_MAX_NESTING = 64
_MILLIMETRES = {
    "micron": 0.001,
    "millimeter": 1.0,
    "centimeter": 10.0,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1000.0,
}
# The elements of extensions that make a solid of something other than triangles.
_NO_TRIANGLES = {"beam": "a lattice of beams", "booleanshape": "a boolean operation"}
_PRUSA_SETTINGS = "metadata/slic3r_pe_model.config"
_BAMBU_SETTINGS = "metadata/model_settings.config"
_PRUSA_PRINTER = "metadata/slic3r_pe.config"
_BAMBU_PRINTER = "metadata/project_settings.config"
_FILAMENT_NUMBER = re.compile("[1-9][0-9]?")  # A part with 0 has the filament of its object.
_HEX_COLOR = re.compile("#[0-9A-Fa-f]{6}")


class _Role(Enum):
    PART = "printed"
    NEGATIVE = "cut from the parts"
    HELPER = "not printed"


# The slicers take any other name for a part.
_ROLES = {
    "NegativeVolume": _Role.NEGATIVE,
    "ParameterModifier": _Role.HELPER,
    "SupportBlocker": _Role.HELPER,
    "SupportEnforcer": _Role.HELPER,
    "negative_part": _Role.NEGATIVE,
    "modifier_part": _Role.HELPER,
    "support_blocker": _Role.HELPER,
    "support_enforcer": _Role.HELPER,
}


class _Reference(NamedTuple):
    """A build item or a component: an object, in a place."""

    entry: str  # the file of the package that defines the object
    id: str
    transform: Floats
    printable: bool


@dataclass
class _Object:
    is_support: bool = False
    palette: str | None = None  # with `shade`, the colour of triangles that have none of their own
    shade: str | None = None
    coordinates: "array[float]" = field(default_factory=lambda: array("d"))
    triangles: "array[int]" = field(default_factory=lambda: array("q"))  # 3 corners and a material
    components: list[_Reference] = field(default_factory=list)


class _Document:
    """One model file of the package. It is parsed as a stream, since its tree would be huge."""

    def __init__(self, entry: str, file: IO[bytes], materials: dict[Material, int]) -> None:
        self.entry = entry
        self.millimetres = 1.0
        self.objects: dict[str, _Object] = {}
        self.items: list[_Reference] = []
        self._materials = materials
        self._colors: dict[tuple[str | None, str | None], int] = {}
        self._palette = ""
        self._shades = 0
        self._object = _Object()
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.ParseFile(file)

    def _element(self, tag: str, values: dict[str, str]) -> None:
        current = self._object
        name = tag.rpartition(":")[2]
        if name == "triangle":
            color = values.get("pid", current.palette), values.get("p1", current.shade)
            corners = int(values["v1"]), int(values["v2"]), int(values["v3"])
            current.triangles.extend((*corners, self._colors.get(color, 0)))
        elif name == "vertex":
            point = float(values.get("x", 0)), float(values.get("y", 0)), float(values.get("z", 0))
            current.coordinates.extend(point)
        elif name == "object":
            is_support = values.get("type") in ("support", "solidsupport")
            self._object = _Object(is_support, values.get("pid"), values.get("pindex"))
            self.objects[values["id"]] = self._object
        elif name == "component":
            current.components.append(self._reference(values))
        elif name == "item":
            self.items.append(self._reference(values))
        elif name == "model":
            self.millimetres = _MILLIMETRES[values.get("unit", "millimeter")]
        elif name in ("basematerials", "colorgroup"):
            self._palette, self._shades = values["id"], 0
        elif name in ("base", "color"):
            self._add_color(values.get("displaycolor") or values.get("color", ""))
        elif name in _NO_TRIANGLES:
            raise UnreadableError(f"has {_NO_TRIANGLES[name]}. Export it again, as a plain mesh.")

    def _add_color(self, typed: str) -> None:
        key = self._palette, str(self._shades)
        self._shades += 1
        try:
            color = COLOR.checked("color", typed)
        except ValueError:
            return  # The shape is still of use.
        material = Material(color.hex[1:], color)
        self._colors[key] = self._materials.setdefault(material, len(self._materials))

    def _reference(self, values: dict[str, str]) -> _Reference:
        paths = [value for key, value in values.items() if key.endswith(":path")]
        transform = np.eye(4)
        if numbers := values.get("transform", "").split():
            transform[:3] = np.array(numbers, np.float64).reshape(4, 3).T
        entry = _entry_name(paths[0]) if paths else self.entry
        printable = values.get("printable") not in ("0", "false")
        return _Reference(entry, values["objectid"], transform, printable)


class _Package:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._entries = {_entry_name(info.filename): info for info in archive.infolist()}
        self._documents: dict[str, _Document] = {}
        self._face_count = self._volume_count = 0
        self.materials = {UNPAINTED[0]: 0}
        self.root = self._document(self._root_entry())
        self._prusa_objects = self._settings(_PRUSA_SETTINGS)
        self._bambu_objects = self._settings(_BAMBU_SETTINGS)
        self._filament_ids = self._filament_materials()

    def _filament_materials(self) -> dict[int, int]:
        """Return the material of each filament in use, or none if all parts have the first."""
        objects = [*self._prusa_objects.values(), *self._bambu_objects.values()]
        numbers = {_filament_of(element, 1) for found in objects for element in (found, *found)}
        if numbers <= {1}:
            return {}
        spools = self._spool_colors()
        colors: list[Color] = []
        ids = {}
        for number in sorted(numbers | {1}):
            stated = _HEX_COLOR.search(spools[number - 1]) if number <= len(spools) else None
            color = COLOR.checked("color", stated[0]) if stated else None
            if color is None or color in colors:  # Filaments are told apart by their colours.
                color = _stand_in_color(number)
            colors.append(color)
            material = numbered_material(number, color)
            ids[number] = self.materials.setdefault(material, len(self.materials))
        return ids

    def _spool_colors(self) -> list[str]:
        """Return what the project says of the colour of each filament."""
        if _BAMBU_PRINTER in self._entries:
            settings = orjson.loads(self._read(_BAMBU_PRINTER))
            return list(map(str, settings.get("filament_colour", [])))
        if _PRUSA_PRINTER not in self._entries:
            return []
        text = self._read(_PRUSA_PRINTER).decode(errors="replace")
        lists = dict(re.findall(r"^; (extruder|filament)_colour = (.*)", text, re.MULTILINE))
        extruders, filaments = (lists.get(key, "").split(";") for key in ("extruder", "filament"))
        # An extruder's colour, if it has one, comes before that of its filament.
        return [own + other for own, other in zip_longest(extruders, filaments, fillvalue="")]

    def _read(self, entry: str) -> bytes:
        require_memory(20 * self._entries[entry].file_size, "Simplify the model.")
        return self._archive.read(self._entries[entry])

    def _root_entry(self) -> str:
        for relationship in self._tree("_rels/.rels"):
            if relationship.get("Type", "").endswith("/3dmodel"):
                entry = _entry_name(relationship.get("Target", ""))
                if entry in self._entries:
                    return entry
        return "3d/3dmodel.model"

    def _tree(self, entry: str) -> ElementTree.Element:
        if entry not in self._entries:
            return ElementTree.Element("absent")
        return ElementTree.fromstring(self._read(entry))

    def _settings(self, entry: str) -> dict[str | None, ElementTree.Element]:
        return {element.get("id"): element for element in self._tree(entry).findall("object")}

    def _document(self, entry: str) -> _Document:
        if entry not in self._entries:
            raise UnreadableError(f"lacks its part {entry!r}. Export it again.")
        if entry not in self._documents:
            require_memory(self._entries[entry].file_size, "Simplify the model.")
            with self._archive.open(self._entries[entry]) as file:
                self._documents[entry] = _Document(entry, file, self.materials)
        return self._documents[entry]

    def volumes(
        self,
        reference: _Reference,
        transform: Floats,
        role: _Role,
        filament: int = 1,
        depth: int = 0,
    ) -> Iterator[Volume]:
        """Yield the parts and the negative volumes of an object and of its components."""
        found = self._document(reference.entry).objects.get(reference.id)
        if found is None:
            raise UnreadableError(
                f"uses an object {reference.id!r} that it lacks. Export it again."
            )
        if depth > _MAX_NESTING:
            raise UnreadableError("has an object that contains itself. Export it again.")
        if role is _Role.HELPER or found.is_support:
            self._count(0)
            return

        # These are views, since an object may be used many times.
        vertices = np.frombuffer(found.coordinates, np.float64).reshape(-1, 3)
        triangles = np.frombuffer(found.triangles, np.int64).reshape(-1, 4)
        for span, own_role, own_filament in self._ranges(reference, len(triangles), filament):
            rows = triangles[span].astype(np.intp)
            self._count(len(rows))
            if len(rows) and own_role is not _Role.HELPER:
                corners = rows[:, :3].ravel()
                if corners.min() < 0:
                    raise IndexError("a triangle has a negative corner")
                used, faces = distinct(corners)
                placed = vertices[corners[used]] @ transform[:3, :3].T + transform[:3, 3]
                negative = _Role.NEGATIVE in (role, own_role)
                # Faces with no colour of their own have that of their filament.
                ids = np.where(rows[:, 3], rows[:, 3], self._filament_ids.get(own_filament, 0))
                yield Volume(placed, faces.reshape(-1, 3), ids, negative)

        uses = self._component_uses(reference, found, filament)
        for component, (own_role, own_filament) in zip(found.components, uses):
            inner_role = role if own_role is _Role.PART else own_role
            inner_transform = transform @ component.transform
            yield from self.volumes(component, inner_transform, inner_role, own_filament, depth + 1)

    def _count(self, faces: int) -> None:
        """Refuse a file whose components multiply into too much."""
        self._face_count += faces
        self._volume_count += 1
        if self._volume_count > MAX_VOLUMES:
            raise LimitError(f"a model has at most {MAX_VOLUMES:,} parts. Merge some of them.")
        if faces:
            require_memory(BYTES_A_FACE * self._face_count, "Simplify the model.")

    def _ranges(
        self, reference: _Reference, faces: int, filament: int
    ) -> list[tuple[slice, _Role, int]]:
        """Return each volume's triangles, role and filament, as PrusaSlicer lists them."""
        settings = self._prusa_objects.get(reference.id)
        if settings is None or reference.entry != self.root.entry or not faces:
            return [(slice(None), _Role.PART, filament)]
        filament = _filament_of(settings, filament)
        ranges = []
        for volume in settings.findall("volume"):
            values = {data.get("key"): data.get("value", "") for data in volume.findall("metadata")}
            role = _Role.HELPER if values.get("modifier") == "1" else _Role.PART
            role = _ROLES.get(values.get("volume_type", ""), role)
            first, last = int(volume.attrib["firstid"]), int(volume.attrib["lastid"])
            if not 0 <= first <= last < faces:
                raise UnreadableError("lists a part whose triangles it lacks. Export it again.")
            ranges.append((slice(first, last + 1), role, _filament_of(volume, filament)))
        return ranges or [(slice(None), _Role.PART, filament)]

    def _component_uses(
        self, reference: _Reference, parent: _Object, filament: int
    ) -> Iterator[tuple[_Role, int]]:
        """Yield each component's role and filament, as Bambu Studio and OrcaSlicer list them."""
        settings = self._bambu_objects.get(reference.id)
        uses: dict[str | None, list[tuple[_Role, int]]] = {}
        if settings is not None and reference.entry == self.root.entry:
            filament = _filament_of(settings, filament)
            for part in settings.findall("part"):
                role = _ROLES.get(part.get("subtype", ""), _Role.PART)
                uses.setdefault(part.get("id"), []).append((role, _filament_of(part, filament)))
        for component in parent.components:
            # Parts that share a mesh share its id, and are listed in the order of the components.
            waiting = uses.get(component.id)
            yield waiting.pop(0) if waiting else (_Role.PART, filament)


def read_3mf(file: IO[bytes]) -> Model:
    """Return what a slicer would print of this file, in millimetres."""
    with Archive(file) as archive:
        if archive.unpacked_size > MAX_UNPACKED_BYTES:
            raise LimitError("a 3MF file may unpack to 2 GiB at most. Simplify the model.")
        package = _Package(archive)
        root = package.root
        to_millimetres = np.diag([root.millimetres] * 3 + [1.0])
        objects = []
        for item in [item for item in root.items if item.printable] or root.items:
            volumes = list(package.volumes(item, np.eye(4), _Role.PART))
            objects.append(ModelObject(volumes, to_millimetres @ item.transform))
    has_part = any(not volume.negative for found in objects for volume in found.volumes)
    if not has_part:
        raise UnreadableError(
            "has no part to print. Save the project with its model, and not the sliced plate."
        )
    return Model(objects, tuple(package.materials), "mm")


def _filament_of(settings: ElementTree.Element, inherited: int) -> int:
    """Return the number of the filament that a slicer gives to an object or a part."""
    for data in settings.findall("metadata[@key='extruder']"):
        if _FILAMENT_NUMBER.fullmatch(data.get("value", "")):
            return int(data.attrib["value"])
    return inherited


def _stand_in_color(number: int) -> Color:
    """Return a colour for a filament that has none. Steps of the golden angle keep hues apart."""
    channels = colorsys.hsv_to_rgb(number * 0.382 % 1, 0.6, 0.8)
    return Color(*(round(255 * channel) / 255 for channel in channels))


def _entry_name(path: str) -> str:
    """Return the key of a file in the package, where neither case nor %20 counts."""
    return unquote(path).replace("\\", "/").lstrip("/").lower()
