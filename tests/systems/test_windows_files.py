"""Windows' rules for files. On other systems, a stand-in for `os.replace` keeps them."""

import os
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import glyphcast as gc
from glyphcast.core import windows
from glyphcast.core.files import Destination, write_files
from glyphcast.jobs import shell


@pytest.fixture
def as_on_windows(monkeypatch):
    monkeypatch.setattr(windows, "is_running", lambda: True)


@pytest.fixture
def held_open(as_on_windows, monkeypatch):
    """A function that opens a file, which can then be neither moved nor replaced."""
    files, replace = [], os.replace

    def replace_unless_open(source, target):
        held = [Path(file.name).resolve() for file in files if not file.closed]
        for path, code in ((source, 32), (target, 5)):
            if Path(path).resolve() in held:
                error = PermissionError(13, "Access is denied")
                error.winerror = code
                raise error
        replace(source, target)

    if sys.platform != "win32":
        monkeypatch.setattr(os, "replace", replace_unless_open)

    @contextmanager
    def opened(path):
        with open(path, "rb") as file:
            files.append(file)
            yield file

    return opened


def new(file):
    file.write(b"new")


@pytest.mark.parametrize("name", ["aux.stl", "COM1.x.stl", "con .stl", "why?.stl", "at 10:30.stl"])
def test_a_name_that_windows_forbids_is_refused(name, as_on_windows, tmp_path):
    with pytest.raises(gc.OutputError, match=r"Windows (keeps|allows no)|is a device"):
        gc.extrude("A").save(tmp_path / name)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("name", ["Connor.stl", "com10.stl", "my.aux.stl"])
def test_names_that_only_look_like_devices_are_written(name, as_on_windows, tmp_path):
    write_files({tmp_path / name: new})
    assert (tmp_path / name).read_bytes() == b"new"


def test_no_file_changes_if_a_slicer_holds_one_of_them(held_open, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    paths = [tmp_path / "a.obj", tmp_path / "a.mtl"]
    for path in paths:
        path.write_bytes(b"old")
    with held_open(paths[1]), pytest.raises(gc.OutputError, match="another program has it open"):
        write_files(dict.fromkeys(paths, new))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]


def test_a_scanner_that_opens_the_draft_is_waited_for(held_open, tmp_path, monkeypatch):
    with ExitStack() as scanner:
        monkeypatch.setattr("time.sleep", lambda _: scanner.close())

        def write(draft):
            new(draft)
            scanner.enter_context(held_open(draft.name))

        write_files({tmp_path / "a.stl": write})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_files_are_told_apart_on_a_drive_that_numbers_none(tmp_path, monkeypatch):
    def unnumbered(*arguments, **keywords):
        mode, _, *rest = stat(*arguments, **keywords)
        return os.stat_result((mode, 0, *rest))

    source, output, stat = tmp_path / "in.stl", tmp_path / "out.stl", os.stat
    source.touch()
    output.touch()
    monkeypatch.setattr(os, "stat", unnumbered)
    Destination.of(output).reading([source]).write({output: new})
    assert output.read_bytes() == b"new"
    with pytest.raises(gc.OutputError, match="is an input"):
        Destination.of(source).reading([source]).write({source: new})


def test_a_design_from_windows_finds_its_files(tmp_path):
    (tmp_path / "my fonts").mkdir()
    (tmp_path / "my fonts/a.ttf").write_bytes(gc.Font.find("Pacifico").data)
    lines = ["\ufeffversion = 1", 'make = "mesh"', 'text = "é"', r"font = 'my fonts\a.ttf'"]
    (tmp_path / "a.toml").write_bytes("\r\n".join(lines).encode())
    gc.build(tmp_path / "a.toml", tmp_path / "a.stl")
    gc.extrude("é", font="Pacifico").save(tmp_path / "b.stl")
    assert (tmp_path / "a.stl").read_bytes() == (tmp_path / "b.stl").read_bytes()


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("--plate-width", "--plate-width"),
        ("Mia & Tom", '"Mia & Tom"'),
        ("Zoë's", '"Zoë\'s"'),
        ("#ff0000", '"#ff0000"'),
        ("--at=-1.5,2", '"--at=-1.5,2"'),
        ("Al’s $5; $(x)", "'Al’’s $5; $(x)'"),
    ],
)
def test_commands_are_quoted_for_powershell(word, typed, as_on_windows):
    assert shell.joined(["glyphcast", word]) == f"glyphcast {typed}"
