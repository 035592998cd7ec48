"""Every public class explains itself, and every result can be saved and seen."""

import inspect
from enum import Enum
from pathlib import Path

import api
import pytest
import trimesh
from entrances import public_values
from PIL import Image

import glyphcast as gc

CLASSES = {
    name: value
    for name, value in public_values().items()
    if inspect.isclass(value) and not issubclass(value, gc.GlyphcastError)
}
PICTURES = {"_repr_svg_": "<svg", "_repr_png_": b"\x89PNG", "_repr_html_": "<"}

# How to get one of each class that can be saved, and a suffix to save it with.
RESULTS = {
    "Atlas": (lambda: gc.atlas(chars="A"), ".png"),
    "Bodies": (lambda: gc.colliders("A"), ".glb"),
    "Cutter": (lambda: gc.cutter("A"), ".stl"),
    "Drawing": (lambda: gc.sign("A").drawing(), ".svg"),
    "Embossing": (lambda: gc.emboss("A", trimesh.creation.box((30, 30, 9)), size=9), ".stl"),
    "HollowPiece": (lambda: gc.cutter("A"), ".stl"),
    "Illusion": (lambda: gc.illusion("A", other="B"), ".3mf"),
    "Kit": (lambda: gc.kit(chars="A"), ".glb"),
    "Lightbox": (lambda: gc.lightbox("A"), ".3mf"),
    "Logo": (lambda: gc.logo(top="A"), ".stl"),
    "Mesh": (lambda: gc.extrude("A"), ".obj"),
    "Picture": (lambda: gc.Picture.load(Image.new("RGB", (9, 9), "red")), ".png"),
    "Piece": (lambda: gc.Piece(gc.extrude("A", size=20)), ".3mf"),
    "Raster": (lambda: gc.rasterize("A"), ".png"),
    "Rendering": (lambda: gc.render("A", pixels=(32, 32)), ".png"),
    "Scene": (lambda: gc.letters("A"), ".glb"),
    "Shape": (lambda: gc.outline("A"), ".svg"),
    "Sign": (lambda: gc.sign("A"), ".3mf"),
    "Topper": (lambda: gc.topper("A"), ".svg"),
    "Pendant": (lambda: gc.pendant("A"), ".svg"),
    "Nameplate": (lambda: gc.nameplate("A"), ".3mf"),
}


def has_a_picture(value):
    shown = {method: getattr(value, method)() for method in PICTURES if hasattr(value, method)}
    return any(picture and PICTURES[method] in picture for method, picture in shown.items())


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_an_example_and_a_repr(name):
    cls = CLASSES[name]
    assert ">>> " in (cls.__doc__ or "")
    assert issubclass(cls, Enum) or cls.__repr__ is not object.__repr__


def test_each_error_says_what_it_is_for():
    errors = [value for name, value in public_values().items() if name.endswith("Error")]
    assert all(issubclass(error, gc.GlyphcastError) and error.__doc__ for error in errors)
    assert ">>> " in gc.GlyphcastError.__doc__


# A design is saved too, but it is the order for a result, and not one itself.
@pytest.mark.parametrize(
    "name", [name for name, cls in CLASSES.items() if hasattr(cls, "save") and name != "Design"]
)
def test_a_result_saves_and_has_a_picture(name, tmp_path):
    make, suffix = RESULTS[name]
    result = make()
    assert isinstance(result, CLASSES[name])
    paths = result.save(tmp_path / f"made{suffix}")
    assert isinstance(paths, list) and all(isinstance(path, Path) for path in paths)
    assert sorted(paths) == sorted(tmp_path.glob("[!.]*"))  # A hidden manifest is no result.
    assert len(repr(result)) < 200 and " at 0x" not in repr(result)
    assert has_a_picture(result)


def test_a_design_returns_its_path(tmp_path):
    assert gc.Design("sign", "A").save(tmp_path / "a.toml") == [tmp_path / "a.toml"]


def test_a_layout_has_a_picture():
    assert has_a_picture(gc.layout("A"))


def test_the_reference_of_classes_and_functions_is_up_to_date_and_explains_each_member():
    page = api.page()
    assert (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8") == page
    assert [line for line in page.splitlines() if line.endswith("|  |")] == []


def test_a_misspelt_name_is_an_error():
    with pytest.raises(AttributeError, match="extrdue"):
        gc.extrdue  # noqa: B018
