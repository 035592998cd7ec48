"""Type checkers, editors and `help()` all see every keyword."""

import json
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import jedi
import pytest
import stubs

import glyphcast as gc

PYRIGHT = Path(__file__).parent / "node_modules/pyright/index.js"

RIGHT = """\
from pathlib import Path

import glyphcast as gc
from glyphcast import Span, kinds
from glyphcast.gl import TextBatch, headless

name = gc.outline("Olivia", font="Pacifico", size=18)
art = name + gc.Shape.load("paw.svg", height=12).beside(name, "right", gap=2)
ring = gc.Shape.circle(diameter=9).beside(art, "left", gap=1)
base = (art.offset(3).filled() + ring).joined(4) - ring.offset(-2.5)
tag = gc.stack((base, 3, "navy"), (art.offset(1.2), 0.8, "gold"), (art, 0.8, "white"))
paths: list[Path] = tag.save("tag.3mf")

mesh: gc.Mesh = gc.extrude("Hello", font=Path("a.ttf"), size=20, depth=4, bevel=gc.Bevel(0.4))
gc.extrude(["Hi ", Span("you", color=(1, 0, 0), weight=700)], along=gc.Arc(40), manner="rigid")
gc.extrude(base, depth=2, bevel=0.3, material="gold").moved(0, 0, 1).save("base.glb")
gc.extrude(gc.layout("Hi", align="center", features={"liga": 0}, fit=(70, 20), fallback=()))
gc.sign("Room 12", plate="rounded", style="engraved", magnet=(6, 2)).save("door.stl")
gc.render(mesh, material="chrome", pixels=(640, 360)).save("hello.png")
gc.atlas(chars="0123456789", type="mtsdf")
gc.emboss("Anna", "mug.stl", toward=(0, 1, 0), engrave=True).save("named.stl")
TextBatch().add_many(["a", "b"], position=[(0, 50), (0, 80)], color=["red", "gold"])[0].remove()
TextBatch(headless(), mode="vector").add("FPS 60", position=(10, 20, 0), size=16).set(width=200)
label = TextBatch(declutter=True).add("Oslo", background="#000a", priority=2)
label.background, label.padding, label.clip, label.width = "navy", (4, 2), None, 200
label.rotation += 15
tags = TextBatch().add_many(["a", "b"])
tags.align, tags.visible = ["left", "right"], [True, False]
is_shown: bool = tags[0].visible and tags[0].box is not None
diameter: float = gc.option(kinds.Number(20, 300), "In millimetres.", 90.0)
"""
WRONG = [
    'gc.extrdue("Hi")',
    'gc.extrude("Hi", dpeth=4)',
    'gc.extrude("Hi", depth="4")',
    'gc.extrude("Hi", align="middle")',
    'gc.extrude("Hi", bevel_profile="wavy")',
    "gc.extrude(5)",
    'gc.extrude("Hi").svae("hi.stl")',
    'gc.layout("Hi", depth=4)',
    'gc.layout("Hi", kerning="no")',
    'gc.layout("Hi", fit=70)',
    'gc.outline("Hi", font=12)',
    'gc.sign("Hi", style="embossed")',
    'gc.sign("Hi", magnets=1.5)',
    'gc.render("Hi", raytrce=True)',
    'gc.atlas(type="mdsf")',
    'gc.Span("Hi", colour="red")',
    'gc.Arc(40, side="left")',
    "gc.kinds.Nubmer(1, 2)",
    'TextBatch(headless()).add("Hi", sise=16)',
    'TextBatch(headless()).add("Hi").set(align="middle")',
    'label.colour = "red"',
    'label.align = "middle"',
    'tags[0].rotation = "90"',
    "label.box = (0, 0, 9, 9)",
]


def mypy_errors(program):
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", program.name]
    said = subprocess.run(command, cwd=program.parent, capture_output=True, text=True).stdout
    return {int(line): error for line, error in re.findall(r"\.py:(\d+): error: (.*)", said)}


def pyright_errors(program):
    command = ["node", PYRIGHT, "--outputjson", "--pythonpath", sys.executable, program.name]
    said = subprocess.run(command, cwd=program.parent, capture_output=True, text=True).stdout
    return {
        found["range"]["start"]["line"] + 1: found["message"]
        for found in json.loads(said)["generalDiagnostics"]
        if found["severity"] == "error"
    }


@pytest.mark.parametrize("errors_in", [mypy_errors, pyright_errors])
def test_a_checker_rejects_each_wrong_call_and_no_right_one(errors_in, tmp_path):
    lines = [*RIGHT.splitlines(), *WRONG]
    program = tmp_path / "program.py"
    program.write_text("\n".join(lines))
    errors = {lines[number - 1]: error for number, error in errors_in(program).items()}
    assert {line: error for line, error in errors.items() if line not in WRONG} == {}
    assert [line for line in WRONG if line not in errors] == []


def test_the_stubs_are_current():
    for path, text in stubs.stubs().items():
        assert path.read_text("utf-8") == text, "Run tools/stubs.py."


def test_the_stub_exports_every_public_name():
    completions = jedi.Interpreter("import glyphcast as gc; gc.", []).complete()
    stub = (stubs.SOURCE / "glyphcast/__init__.pyi").read_text("utf-8")
    listed = re.findall(r'"(\w+)"', re.search(r"__all__ = \[(.*?)\]", stub, re.S)[1])
    assert listed == gc.__all__ == [name for name in dir(gc) if name != "__version__"]
    assert set(listed) <= {completion.name for completion in completions}


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ('gc.extrude("Hi", bevel_p', "bevel_profile="),
        ('gc.sign("Hi", plate_w', "plate_width="),
        ('gc.Span("Hi", letter_s', "letter_spacing="),
    ],
)
def test_an_editor_completes_keywords(typed, completed):
    script = jedi.Script(
        f"import glyphcast as gc\n{typed}", environment=jedi.InterpreterEnvironment()
    )
    assert completed in [completion.name for completion in script.complete()]


def test_help_shows_keywords_with_their_types_and_defaults():
    page = pydoc.render_doc(gc.extrude, renderer=pydoc.plaintext)
    assert "direction: Literal['auto', 'ltr', 'rtl', 'ttb'] | None = 'auto'" in page
    assert "bevel_profile: " in page
    assert "letter_spacing: float" in pydoc.render_doc(gc.Span, renderer=pydoc.plaintext)
