"""Batches work where processes start afresh: on Windows, on macOS, and from Python 3.14."""

import subprocess
import sys

import pytest
from first_use import judge_solid

from glyphcast.core import windows
from glyphcast.jobs.pools import pool

# As newcomers write it, and as the manual does: with no `if __name__ == "__main__":`.
SCRIPT = """
import multiprocessing
import glyphcast as gc

multiprocessing.set_start_method("spawn", force=True)
print("started")

@gc.product
def tile(text: str, lettering: gc.TextOptions) -> gc.Piece:
    "Make a tile."
    return gc.Piece(gc.stack((gc.outline(lettering.lay_out(text)), 2)))

done = gc.batch(gc.Design({make}, "{{name}}", size=20), "names.csv", "out", format="stl", jobs=2)
assert __spec__ is None
"""


@pytest.mark.parametrize("make", ["'mesh'", "tile"])
def test_a_script_with_no_guard_runs_once(make, tmp_path):
    (tmp_path / "names.csv").write_text("\n".join(["name", *map(str, range(20))]), "utf-8")
    (tmp_path / "tags.py").write_text(SCRIPT.format(make=make), "utf-8")
    done = subprocess.run([sys.executable, "tags.py"], cwd=tmp_path, capture_output=True)
    assert (done.stdout.split(), done.stderr, done.returncode) == ([b"started"], b"", 0)
    made = sorted((tmp_path / "out").glob("*.stl"))
    assert len(made) == 20
    judge_solid(made[-1])


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(windows, "is_running", lambda: True)
    with pool(128, None) as (_, width):
        assert width == 61
