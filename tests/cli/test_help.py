"""What `--help` shows first."""

import re

import pytest

from glyphcast.cli.main import COMMANDS, main

FILE_FLAGS = {"--text-file", "--encoding", "--force", "--save-design"}  # These come next.


def help_of(capsys, *words):
    with pytest.raises(SystemExit, match="0"):
        main([*words, "--help"])
    return capsys.readouterr().out


def test_the_commands_are_grouped_by_what_they_make(capsys):
    groups = [re.findall(r"^  (\w+)  ", part, re.M) for part in help_of(capsys).split("\n\n")]
    pieces, models, assets, tools = filter(None, groups)
    assert set(COMMANDS) <= {*pieces, *models, *assets, *tools}
    assert {"sign", "logo", "emboss"} <= set(pieces)
    assert models == ["mesh", "render"]
    assert assets == ["atlas", "kit", "colliders"]
    assert "batch" in tools


@pytest.mark.parametrize("command", COMMANDS)
def test_help_opens_with_examples_and_then_their_options(command, capsys):
    usage, _, examples, first, *rest = help_of(capsys, command).split("\n\n")
    assert usage.startswith(f"usage: glyphcast {command} ") and "\n" not in usage
    assert examples.startswith("examples:")
    if len(rest) > 2:
        assert first.startswith("main options:")
        used = set(re.findall(r" (--(?!no-)[\w-]+)", examples)) - FILE_FLAGS
        assert used <= set(re.findall(r"--[\w-]+", first))
