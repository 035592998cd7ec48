"""The steps for adding a format, as CONTRIBUTING.md gives them, on a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import trimesh

import glyphcast as gc

GUIDE = Path(__file__).parents[2] / "CONTRIBUTING.md"
USES = """
import glyphcast as gc
from glyphcast.jobs.registry import BUILT_IN, maker

for name in BUILT_IN:
    suffixes = maker(name).suffixes
    assert (".off" in suffixes) == (".stl" in suffixes), name

gc.extrude("Hi").save("mesh.off")
gc.letters("Hi").save("scene.off")
gc.render("Hi").save("picture.off")
gc.nameplate("Hi").save("nameplate.off")
gc.sign("Hi").save("sign.off")

import sys
from glyphcast.cli.main import run

sys.argv[1:] = ["mesh", "Hi", "-o", "command.off"]
run()
"""


def test_one_module_and_one_entry_give_every_solid_a_format(tmp_path):
    steps = GUIDE.read_text("utf-8").split("## Adding a file format")[1]
    module = textwrap.dedent(re.search(r"```py\n(.*?)```", steps, re.DOTALL)[1])
    entry = re.search(r"`(Format\(.*?\))`", steps)[1]
    package = shutil.copytree(Path(gc.__file__).parent, tmp_path / "glyphcast")
    (package / "io/off.py").write_text(module, "utf-8")
    registry = package / "io/formats.py"
    before = 'Format(".svg"'
    registry.write_text(registry.read_text("utf-8").replace(before, f"{entry}, {before}"), "utf-8")

    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", USES], cwd=tmp_path, env=environment, check=True)

    written = {path.stem: trimesh.load_mesh(path, process=False) for path in tmp_path.glob("*.off")}
    assert set(written) == {"mesh", "scene", "picture", "nameplate", "sign", "command"}
    assert all(model.is_volume for model in written.values())
