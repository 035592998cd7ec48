"""The examples in the docs run."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

import glyphcast as gc
from glyphcast.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("^```(python|sh)$", page.read_text("utf-8"), re.M)],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    text, names = page.read_text("utf-8"), {}
    for code in re.findall("^```python\n(.*?)^```", text, re.M | re.S):
        exec(code, names)
    commands = "".join(re.findall("^```sh\n(.*?)^```", text, re.M | re.S))
    for line in re.findall("^glyphcast (.*)", commands.replace("\\\n", ""), re.M):
        if line.split()[0] not in ("view", "studio"):  # which run until they are closed
            assert main(shlex.split(line, comments=True)) == 0


def block(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(f"^```{language}\n(.*?)^```", text, re.M | re.S)[1]


def test_recipes(tmp_path, monkeypatch):
    def said(*command):
        return subprocess.check_output(command, text=True)

    test_examples(ROOT / "docs/recipes.md", tmp_path, monkeypatch)
    (tmp_path / "node_modules").symlink_to(ROOT / "tests/node_modules")
    assert (
        said("node", "--input-type=module", "-e", block("recipes.md", "js")) == "[ '0_H', '1_e' ]\n"
    )
    blender = "env", "PATH=/usr/bin:/bin", "blender", "-b", "--factory-startup", "--python-expr"
    assert "['0_H', '1_e', '2_l', '3_l', '4_o']" in said(*blender, block("recipes.md", "py"))
    said(*shlex.split(block("recipes.md", "console")))
    assert {"T0", "T1"} <= set((tmp_path / "keychain.gcode").read_text().split())


def test_the_design_file_opens():
    assert gc.Design.loads(block("batches.md", "toml").encode(), "it").options["plate_width"] == 70


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\((?!https://)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
