"""Each option of each entrance has an effect, and the same one by keyword and by flag.

A new option or entrance fails here until it has a case in `option_cases`.
"""

from importlib import import_module
from pathlib import Path

import pytest
import reference
from entrances import entrances, keywords_of
from option_cases import Case, shared

import glyphcast as gc
from glyphcast.cli.main import main
from glyphcast.core.options import NO_FLAG
from glyphcast.jobs.spelling import flag_of

ENTRANCES = entrances()
MESH_OPTIONS = keywords_of(gc.extrude).options


@pytest.mark.parametrize("entrance", ENTRANCES)
def test_each_option_has_an_effect(entrance):
    module = import_module(f"option_cases.{entrance.lower().replace('.', '_')}")
    baselines = {}  # Most cases start from the same result, which is made once.

    def verdict(case, name):
        start = repr((case.text, case.others))
        if start not in baselines:
            baselines[start] = module.made(case.text, **case.others)
        changed = module.made(case.text, **case.others | {name: case.value})
        return "has no effect" if changed == baselines[start] else "has an effect"

    expected = dict.fromkeys(getattr(module, "WITHOUT_EFFECT", ()), "has no effect")
    expected |= dict.fromkeys(getattr(module, "REFUSED", ()), "is refused")
    faults = []
    for name in keywords_of(ENTRANCES[entrance]).options:
        try:
            found = verdict(module.CASES[name], name) if name in module.CASES else "has no case"
        except gc.GlyphcastError as error:
            found = f"is refused: {error}"
        if not found.startswith(expected.get(name, "has an effect")):
            faults.append(f"{name} {found}")
    assert not faults, "\n".join(faults)

    # Results that differed by chance would pass every case.
    (text, others), *_ = [(case.text, case.others) for case in module.CASES.values()]
    assert module.made(text, **others) == module.made(text, **others)


@pytest.mark.parametrize("name", [name for name, it in MESH_OPTIONS.items() if it.flag != NO_FLAG])
def test_a_flag_does_as_its_keyword_does(name, tmp_path):
    case = Case(0.3) if name == "baseline_shift" else shared.EXTRUSION[name]  # No span is typed.
    gc.extrude(case.text, **case.others | {name: case.value}).save(tmp_path / "keyword.glb")

    words = [
        f"{flag_of(other, MESH_OPTIONS[other])}={given or 'none'}"
        for other, given in case.others.items()
    ]
    flag = flag_of(name, MESH_OPTIONS[name])
    if isinstance(case.value, bool):
        words.append(flag if case.value else flag.replace("--", "--no-"))
    else:
        words += [flag, case.typed]
    assert main(["mesh", case.text, *words, "-o", str(tmp_path / "flag.glb")]) == 0
    assert (tmp_path / "keyword.glb").read_bytes() == (tmp_path / "flag.glb").read_bytes()


@pytest.mark.parametrize("entrance", ENTRANCES)
def test_prerequisites_can_be_met(entrance):
    keywords = keywords_of(ENTRANCES[entrance])
    takeable = keywords.options.keys() | keywords.defaults.keys()
    for name, option in keywords.options.items():
        needed = {need.partition("=")[0] for need in option.needs}
        assert not needed or needed & takeable, name


def test_an_option_without_its_prerequisite_is_refused_by_name():
    with pytest.raises(gc.OptionError, match="balance goes with width") as refusal:
        gc.layout("A", balance=True)
    assert refusal.value.option == "balance"


def test_rivals_are_refused_but_a_default_gives_way():
    with pytest.raises(gc.OptionError, match="cannot be given together") as refusal:
        gc.rasterize("H", size=20, cap_height=20)
    assert refusal.value.option == "cap_height"
    assert gc.rasterize("H", cap_height=40).pixels.shape[0] >= 40


def test_the_reference_is_up_to_date():
    assert (Path(__file__).parents[1] / "docs/options.md").read_text("utf-8") == reference.page()
