"""The package works from a new environment, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from first_use import make_every_product, visit_the_studio
from judges import slicer_info
from studio_server import running

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def install(*arguments, folder):
    """Install into a new environment, and return the folder of its programs."""
    run(UV, "venv", "-q", "--python", sys.executable, "env", cwd=folder)
    run(UV, "pip", "install", "-q", "--python", "env", *arguments, cwd=folder)
    return folder / "env/bin"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "-q", "--out-dir", folder, cwd=ROOT)  # by way of the sdist
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def git_url(tmp_path):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT / "src", clone / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Test"]):
        run("git", *step, cwd=clone)
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_the_base_makes_every_product_and_serves_the_studio(source, tmp_path, request, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    programs = install(request.getfixturevalue(source), folder=tmp_path)
    shipped = {path.name for path in next(tmp_path.glob("env/lib/*/*/glyphcast")).rglob("*")}
    assert {"py.typed", "LICENSE.txt", "OFL.txt", "text.vert"} <= shipped

    make_every_product(lambda words: run(programs / "glyphcast", *words, cwd=tmp_path), tmp_path)
    assert slicer_info(tmp_path / "sign.stl")["manifold"] == "yes"
    with running(tmp_path, python=programs / "python") as server:
        visit_the_studio(server)


EXTRAS = {
    "": "render A -o a.html",
    "gl": "render A --animate spin --pixels 32x32 --duration 0.2 -o a.mp4",
    "raytrace": "render A --raytrace --pixels 32x32 --samples 1 -o a.png",
    "physics": "render A --animate drop -o a.glb",
    "dask": "--version",
}


@pytest.mark.parametrize("extra", EXTRAS)
def test_each_extra_works_alone(extra, wheel, tmp_path):
    locked = ["-c", ROOT / "requirements.lock", *["--only-binary", ":all:"] * (not extra)]
    programs = install(*locked, f"{wheel}[{extra}]", folder=tmp_path)
    run(programs / "glyphcast", *EXTRAS[extra].split(), cwd=tmp_path)
    module = "distributed" if extra == "dask" else "glyphcast.studio.server, uvicorn"
    run(programs / "python", "-c", f"import {module}", cwd=tmp_path)
