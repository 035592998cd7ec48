"""The list of portable tests, and the workflow that runs it, keep up with the project."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_list_names_tests_that_exist():
    for line in (ROOT / "tests/portable.txt").read_text("utf-8").splitlines():
        path, _, name = line.removeprefix("--deselect=").partition("::")
        assert (ROOT / path).exists(), line
        assert not name or f"def {name}(" in (ROOT / path).read_text("utf-8"), line


def test_the_workflow_runs_the_oldest_and_the_newest_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    claimed = re.findall(r"Python :: (3\.\d+)", " ".join(project["classifiers"]))
    workflow = (ROOT / ".github/workflows/portable.yml").read_text("utf-8")
    assert f'python: ["{claimed[0]}", "{claimed[-1]}"]' in workflow
