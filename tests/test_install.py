"""The package works from a new environment, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from judges import slicer_info

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_install(source, tmp_path):
    if source == "wheel":
        run(UV, "build", "-q", "--out-dir", tmp_path, cwd=ROOT)  # by way of the sdist
        (package,) = tmp_path.glob("*.whl")
    else:
        shutil.copytree(ROOT / "src", tmp_path / "clone/src")
        for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
            shutil.copy(ROOT / name, tmp_path / "clone")
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Test"]):
            run("git", *step, cwd=tmp_path / "clone")
        package = f"git+{(tmp_path / 'clone').as_uri()}"
    run(UV, "venv", "-q", "--python", sys.executable, "env", cwd=tmp_path)
    run(UV, "pip", "install", "-q", "--python", "env", package, cwd=tmp_path)
    for font in ([], ["--font", "Dancing Script"]):
        flags = [*font, "--size", "20", "--bevel", "0.4", "-o", "hello.stl"]
        run("env/bin/glyphcast", "mesh", "Hello", *flags, cwd=tmp_path)
        assert slicer_info(tmp_path / "hello.stl")["manifold"] == "yes"
    shipped = {path.name for path in next(tmp_path.glob("env/lib/*/*/glyphcast")).rglob("*")}
    assert {"py.typed", "LICENSE.txt", "OpenSans-Regular.ttf", "text.vert", "app.js"} <= shipped


EXTRAS = {
    "": "render A -o a.html",
    "gl": "render A --animate spin --pixels 32x32 --duration 0.2 -o a.mp4",
    "raytrace": "render A --raytrace --pixels 32x32 --samples 1 -o a.png",
    "physics": "render A --animate drop -o a.glb",
    "dask": "--version",
}


@pytest.mark.parametrize("extra", EXTRAS)
def test_each_extra_works_alone(extra, tmp_path):
    run(UV, "venv", "-q", "--python", sys.executable, "env", cwd=tmp_path)
    locked = ["-c", ROOT / "requirements.lock", *["--only-binary", ":all:"] * (not extra)]
    run(UV, "build", "-q", "--wheel", "--out-dir", tmp_path, cwd=ROOT)
    package = f"{next(tmp_path.glob('*.whl'))}[{extra}]"
    run(UV, "pip", "install", "-q", "--python", "env", *locked, package, cwd=tmp_path)
    run("env/bin/glyphcast", *EXTRAS[extra].split(), cwd=tmp_path)
    module = "distributed" if extra == "dask" else "glyphcast.studio.server, uvicorn"
    run("env/bin/python", "-c", f"import {module}", cwd=tmp_path)
