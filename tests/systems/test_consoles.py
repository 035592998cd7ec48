"""The command speaks through consoles that lack most characters, and know no escape codes."""

import errno
import io
import os
import subprocess
import sys

import pytest

from glyphcast.cli import terminal
from glyphcast.cli.main import COMMANDS, main
from glyphcast.core.threads import tell


class Console(io.TextIOWrapper):
    def __init__(self, encoding, errors="strict"):
        super().__init__(io.BytesIO(), encoding, errors, write_through=True)

    def isatty(self):
        return True

    def shown(self):
        return self.buffer.getvalue().decode(self.encoding)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "cp932", "ascii"])
def test_a_report_names_a_file_that_the_console_cannot_spell(encoding, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := Console(encoding))
    path = tmp_path / "مرحبا.stl"
    assert main(["mesh", "مرحبا", "--size", "20", "-o", str(path)]) == 0
    assert path.exists()
    assert "\\u0645" in console.shown() and "\x1b" not in console.shown()


def test_every_help_can_be_shown(monkeypatch):
    for command in COMMANDS:
        monkeypatch.setattr(sys, "stdout", console := Console("cp437"))
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])
        assert console.shown().startswith(f"usage: glyphcast {command} ")
        assert "\x1b" not in console.shown()


def test_progress_needs_no_escape_codes_and_leaves_a_blank_line(monkeypatch):
    monkeypatch.setattr(sys, "stderr", console := Console("cp437"))
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    with terminal.progress_line():
        tell("Meshing", 1, 4)
    assert console.shown() == "\rMeshing 25%\r           \r"


def test_a_reader_that_has_gone_is_no_error_on_windows(tmp_path, monkeypatch):
    class Gone(io.FileIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Gone(tmp_path / "pipe", "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["mesh", "A", "-o", str(tmp_path / "a.stl")]) == 0


def test_no_file_is_read_or_written_in_the_locales_encoding(tmp_path):
    """Python warns of each such file, and here that is an error."""
    (tmp_path / "names.csv").write_bytes("name\r\nZoë\r\n".encode("utf-16"))
    program = """if True:
        from glyphcast.cli.main import main
        for line in (
            "sign {name} --save-design a.toml", "batch a.toml names.csv -o tags",
            "render \\xeb -o a.html", "atlas --chars \\xeb -o a.png", "mesh \\xeb -o a.obj",
            "mesh \\xeb -o a.svg", "mesh \\xeb -o a.dxf", "colliders \\xeb -o a.xml",
        ):
            assert main(line.split()) == 0, line
        from glyphcast.core.threads import free_memory
        assert free_memory()
    """
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run(
        [sys.executable, *strict, "-c", program], cwd=tmp_path, env=variables, check=True
    )
    assert [path.stem for path in (tmp_path / "tags").glob("0*")] == ["001-Zoë"]
