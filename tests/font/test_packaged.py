"""The fonts that come with glyphcast, on a machine that has no others and on one that has."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import trimesh
from fontTools.ttLib import TTFont

import glyphcast as gc
from glyphcast.font import index
from glyphcast.studio import font_list

ROOT = Path(__file__).parents[2]
FAMILIES = {
    *("Open Sans", "Montserrat", "Pacifico", "Dancing Script", "Great Vibes", "Playfair Display"),
    *("Fredoka", "Bebas Neue", "Black Ops One", "Noto Sans Arabic", "Noto Sans Devanagari"),
    "Noto Emoji",
}

# Python runs this as it starts, in a batch's workers too.
HIDE_SYSTEM_FONTS = """
import os

def scandir(path=".", real=os.scandir):
    if str(path).endswith(("share/fonts", ".fonts")):
        raise FileNotFoundError(path)
    return real(path)

os.scandir = scandir
"""

PAW = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 90">
  <defs><ellipse id="toe" rx="10" ry="14"/></defs>
  <path d="M50 42C32 42 18 66 22 78S42 82 50 82 74 90 78 78 68 42 50 42Z"/>
  <use href="#toe" transform="translate(12 42) rotate(-25)"/>
  <use href="#toe" transform="translate(36 18) rotate(-8)"/>
  <use href="#toe" transform="translate(64 18) rotate(8)"/>
  <use href="#toe" transform="translate(88 42) rotate(25)"/>
</svg>"""

KEYCHAIN = """
import glyphcast as gc

name = gc.outline("Olivia", font="Pacifico", size=18)              # a gc.Shape
art = name + gc.Shape.load("paw.svg", height=12).beside(name, "right", gap=2)
ring = gc.Shape.circle(diameter=9).beside(art, "left", gap=1)
base = (art.offset(3).filled() + ring).joined(4) - ring.offset(-2.5)
tag = gc.stack((base, 3, "navy"), (art.offset(1.2), 0.8, "gold"), (art, 0.8, "white"))
tag.save("tag.3mf")                                                # one object, three filaments
"""


@pytest.fixture
def fresh_machine(tmp_path):
    """Return a function that runs a command in tmp_path, where the system has no fonts."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(HIDE_SYSTEM_FONTS)
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "site"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "GLYPHCAST_CACHE": str(tmp_path / "cache"),
        "GLYPHCAST_FONT_PATH": "",
    }

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command}: {done.stderr}"
        return done.stdout

    listed = run("glyphcast", "fonts").splitlines()
    assert {line.split("  ")[0] for line in listed} == FAMILIES
    return run


def test_the_readme_needs_no_system_fonts(fresh_machine, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    readme = (ROOT / "README.md").read_text("utf-8")
    commands = re.findall(r"(?:^|&& )(glyphcast (?!studio).*)", readme, re.M)
    assert len(commands) >= 9
    for command in commands:
        fresh_machine("sh", "-c", command)
        written = re.search(r"(?:-o|--save-design) (\S+)", command)[1]
        assert (tmp_path / written).stat().st_size
    for code in re.findall("^```python\n(.*?)^```", readme, re.M | re.S):
        fresh_machine(sys.executable, "-c", code)


def test_the_keychain_needs_no_system_fonts(fresh_machine, tmp_path):
    (tmp_path / "paw.svg").write_text(PAW)
    facts = "print(tag.bodies, len(tag.parts()), len(art.split()) - len(name.split()))"
    assert fresh_machine(sys.executable, "-c", KEYCHAIN + facts).split() == ["1", "3", "5"]
    assert trimesh.load_mesh(tmp_path / "tag.3mf").extents[2] == pytest.approx(4.6)


def test_a_batchs_workers_have_the_packaged_fonts(fresh_machine, tmp_path):
    (tmp_path / "names.csv").write_text("name\nAda\nليلى\nप्रिया\nZoe 🦊\n", "utf-8")
    fresh_machine("glyphcast", "mesh", "{name}", "--font", "Fredoka", "--size", "20",
                  "--save-design", "name.toml")  # fmt: skip
    fresh_machine("glyphcast", "batch", "name.toml", "names.csv", "--jobs", "2", "-o", "out")
    assert len([path for path in (tmp_path / "out").iterdir() if path.suffix == ".stl"]) == 4


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Return the one folder of system fonts, which is empty, on a machine with the packages."""
    packaged = {Path(face.path).parent for face in gc.fonts() if face.packaged}
    (tmp_path / "fonts").mkdir()
    monkeypatch.setenv("GLYPHCAST_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(index, "font_folders", lambda: [tmp_path / "fonts", *sorted(packaged)])
    return tmp_path / "fonts"


def drawn_by(text, **options):
    """Return the families that draw a text in Open Sans, opened anew so that nothing is cached."""
    layout = gc.layout(text, font=gc.Font.load(gc.Font.default().path), **options)
    return [font.family for font in layout.fonts]


def renamed(source, family, target):
    font = TTFont(source)
    for record in font["name"].names:
        if record.nameID in (1, 16):
            record.string = family
    font.save(target)


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("مرحبا", "Noto Sans Arabic"),
        ("नमस्ते", "Noto Sans Devanagari"),
        ("שלום", "Fredoka"),
        ("→", "Montserrat"),
        ("🦊", "Noto Emoji"),
        ("👩‍🚀", "Noto Emoji"),
        ("❤️", "Noto Emoji"),
    ],
)
def test_the_packages_stand_in(system, text, family):
    assert drawn_by(text) == [family]
    mesh = gc.extrude(text, font=gc.Font.load(gc.Font.default().path), size=20, bevel=0.2)
    assert trimesh.Trimesh(mesh.vertices, mesh.faces).is_volume


def test_a_system_font_keeps_its_name(system):
    renamed(gc.Font.default().path, "Montserrat", system / "own.ttf")
    assert gc.Font.find("Montserrat", weight=700).path == str(system / "own.ttf")


def test_a_package_does_not_restyle_the_users_file(system, tmp_path):
    renamed(gc.Font.default().path, "Montserrat", tmp_path / "own.ttf")
    layout = gc.layout("Hi", font=tmp_path / "own.ttf", weight=700)
    assert Path(layout.font.path).name == "own.ttf"


@pytest.fixture
def installed():
    """The paths of some of this machine's fonts. It must be asked for before `system`."""
    families = "DejaVu Sans", "Unifont Upper", "Noto Color Emoji"
    return {family: gc.Font.find(family).path for family in families}


def test_a_system_font_stands_in_first(installed, system):
    (system / "a.ttf").symlink_to(installed["DejaVu Sans"])
    assert drawn_by("مرحبا") == ["DejaVu Sans"]


def test_an_emoji_is_in_colour_or_else_drawn_but_never_in_pixels(installed, system):
    (system / "pixels.otf").symlink_to(installed["Unifont Upper"])
    assert drawn_by("🦊") == drawn_by("🕷") == ["Noto Emoji"]
    (system / "colour.ttf").symlink_to(installed["Noto Color Emoji"])
    assert drawn_by("🦊") == ["Noto Color Emoji"]
    assert drawn_by("🦊", fallback="Noto Emoji") == ["Noto Emoji"]


def test_another_font_package_is_found(tmp_path, monkeypatch):
    files = tmp_path / "site/fontpkg_newcomer/files"
    files.mkdir(parents=True)
    renamed(gc.Font.default().path, "Newcomer", files / "Newcomer.ttf")
    if index.cache_folder().exists():
        shutil.copytree(index.cache_folder(), tmp_path / "cache")
    monkeypatch.setenv("GLYPHCAST_CACHE", str(tmp_path / "cache"))
    assert gc.Font.find("Newcomer") is None
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert gc.Font.find("Newcomer").family == "Newcomer"


def test_the_studio_lists_and_shows_them(system):
    names = [f"{row['name']} {style}" for row in font_list.listed("") for style in row["styles"]]
    assert {"Montserrat Black", "Pacifico Regular", "Noto Emoji Regular"} <= set(names)
    assert all(gc.Font.find(name) for name in names)
    assert font_list.sample(font_list.family_called("Noto Emoji").font("Regular"), "")[..., 3].any()


def test_a_variable_fonts_default_instance_is_found_by_its_name():
    weights = [gc.Font.find(name).variations["wght"] for name in ("Montserrat Thin", "Montserrat")]
    assert weights == [100, 400]
