"""Design files of version 2, and the archive that holds a design with its files."""

import io
import shutil
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pytest
import trimesh
from judges import ROBOTO
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main
from glyphcast.jobs import bundle, design_file, registry
from glyphcast.jobs.plan import Plan

STORED = Path(__file__).parents[1] / "stored"
TAG = Path(__file__).with_name("fixtures") / "tag.svg"
SIGN = 'version = 2\nmake = "sign"\ntext = "Al"\n'


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_the_stored_version_2_builds_its_picture_and_its_solid():
    shutil.copy(STORED / "version-2.toml", "mia.toml")
    assert main(["build", "mia.toml"]) == 0
    sign = gc.sign("{Mia}", hole=4, layers=["1.2:white", "2:teal"])
    gc.render(sign, pixels=(160, 90), yaw=20).save("expected.png")
    assert np.array_equal(Image.open("mia.png"), Image.open("expected.png"))

    gc.build("mia.toml", "mia.stl")
    sign.save("expected.stl")
    assert Path("mia.stl").read_bytes() == Path("expected.stl").read_bytes()


def test_the_stored_archive_builds_its_rows():
    shutil.copy(STORED / "version-2.glyphcast", "tags.glyphcast")
    assert main(["build", "tags.glyphcast"]) == 0
    Path("names.csv").write_text("name\nAl\nZoë\n", "utf-8")
    design = gc.Design("sign", "{name}", plate=TAG, plate_width=60)
    [expected] = gc.batch(design, "names.csv", "expected", format="3mf", pack=(200, 200)).files
    assert Path("tags/plate-001.3mf").read_bytes() == expected.read_bytes()
    assert "1 of them from an earlier run" in gc.build("tags.glyphcast")

    gc.build("tags.glyphcast", "first.stl")
    design.replaced(text="Al").result().save("al.stl")
    assert Path("first.stl").read_bytes() == Path("al.stl").read_bytes()

    assert main(["batch", "tags.glyphcast", "-o", "own"]) == 0
    assert main(["batch", "tags.glyphcast", "-o", "given", "names.csv"]) == 0
    for folder in ("own", "given"):
        assert Path(folder, "plate-001.3mf").read_bytes() == expected.read_bytes()


def test_a_design_with_no_rows_or_format_says_what_to_give(capsys):
    gc.Design("sign", "{name}").save("a.toml")
    assert Path("a.toml").read_text().startswith("version = 1\n")
    assert main(["build", "a.toml"]) != 0
    assert "Give -o FILE" in capsys.readouterr().err
    assert main(["batch", "a.toml", "-o", "out"]) != 0
    assert "Give a table" in capsys.readouterr().err


def test_a_name_that_was_not_given_replaces_only_an_earlier_build():
    Path("a.toml").write_text(SIGN + 'format = "stl"')
    Path("a.stl").write_text("someone's work")
    with pytest.raises(gc.OutputError, match="in the way"):
        gc.build("a.toml")
    assert Path("a.stl").read_text() == "someone's work"

    gc.build("a.toml", force=True)
    narrow = trimesh.load("a.stl").extents[0]
    Path("a.toml").write_text(SIGN.replace("Al", "Alexandra") + 'format = "stl"')
    gc.build("a.toml")
    assert trimesh.load("a.stl").extents[0] > 2 * narrow


def test_an_option_that_is_named_like_a_key_of_version_2_stays_an_option(monkeypatch):
    def framed(text: str, *, picture: str = "", format: str = "") -> gc.Mesh:
        return gc.extrude(text)

    product = registry.maker(framed)
    monkeypatch.setattr(design_file, "maker", lambda name: product)
    options = {"picture": "cat", "format": "wide"}
    for plan in (Plan(), Plan(format=".stl", picture={"yaw": 20})):
        typed = tomllib.loads(design_file.written("framed", "Al", options, plan).decode())
        assert design_file.contents(typed) == ("framed", "Al", options, plan)


def test_an_archive_outlives_its_files_and_keeps_two_of_one_name_apart():
    for folder in ("in/a", "in/b"):
        Path(folder).mkdir(parents=True)
    shutil.copy(TAG, "in/a/art.svg")
    Path("in/b/art.svg").write_text('<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>')
    shutil.copy(ROBOTO, "in/Röboto")
    text = '<span font="in/Röboto">Al</span>'
    flags = ["--markup", "--plate", "in/a/art.svg", "--icon", "in/b/art.svg"]
    assert main(["sign", text, *flags, "-o", "before.stl", "--save-design", "a.glyphcast"]) == 0
    shutil.rmtree("in")

    names = zipfile.ZipFile("a.glyphcast").namelist()
    assert sorted(names) == ["Röboto", "art-2.svg", "art.svg", "design.toml"]
    design = gc.Design.load("a.glyphcast")
    with pytest.raises(gc.DesignError, match="would lose the files"):
        design.save("b.toml")
    design.save("b.glyphcast")
    gc.build("b.glyphcast", "after.stl")
    assert Path("after.stl").read_bytes() == Path("before.stl").read_bytes()


def test_an_archive_that_was_unzipped_and_zipped_as_a_folder():
    files = {"tag/design.toml": SIGN + 'plate = "art/tag.svg"', "tag/art/tag.svg": TAG.read_bytes()}
    Path("a.glyphcast").write_bytes(zipped(files | {"__MACOSX/tag/._design.toml": "x"}))
    assert Path(gc.Design.load("a.glyphcast").options["plate"]).read_bytes() == TAG.read_bytes()


def test_an_archive_neither_reads_nor_writes_outside_itself(tmp_path):
    shutil.copy(TAG, "mine.svg")
    for path in ("mine.svg", (tmp_path / "mine.svg").as_posix()):
        Path("a.glyphcast").write_bytes(zipped({"design.toml": f'{SIGN}plate = "{path}"'}))
        with pytest.raises(gc.DesignError, match="does not hold"):
            gc.Design.load("a.glyphcast")

    for path in ("../out.svg", (tmp_path / "out.svg").as_posix()):
        files = {"design.toml": f'{SIGN}plate = "{path}"', path: TAG.read_bytes()}
        Path("a.glyphcast").write_bytes(zipped(files))
        assert bundle.is_unpacked(
            str(Path(gc.Design.load("a.glyphcast").options["plate"]).resolve())
        )
    assert not Path("out.svg").exists()

    rows = '[batch]\nrows = "--plate\\nmine.svg"'
    Path("a.glyphcast").write_bytes(zipped({"design.toml": SIGN + rows}))
    assert "does not have 'mine.svg'" in gc.batch("a.glyphcast", None, "out").failures[2]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"design.toml": SIGN})[:-30], "damaged"),
        (zipped({"design.toml": SIGN}, zipfile.ZIP_STORED).replace(b'"Al"', b'"Bo"'), "damaged"),
        (zipped({"sheet.xml": ""}), "no design.toml"),
        (zipped({}), "no design.toml"),
        (zipped({"design.toml": SIGN}, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({"design.toml": SIGN, "large": bytes(5000)}), "unpacks to over"),
        (zipped({"design.toml": 'version = 1\nmake = "render"\ndesign = "a.toml"'}), "another"),
    ],
    ids=range(7),
)
def test_bad_archives(data, message, monkeypatch):
    monkeypatch.setattr(bundle, "MAX_BYTES", 4000)
    Path("a.glyphcast").write_bytes(data)
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.Design.load("a.glyphcast")
