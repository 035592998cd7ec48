"""Reports, errors and help say what is true."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from judges import gltf_json
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def said(capsys):
    def run(words, status=0):
        capsys.readouterr()
        assert main(words.split()) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("-o h.stl", "too small to print. Give a larger one, such as --size 20."),
        ("-o h.3mf --size 0.1 --units cm", "--size 2."),
        ("-o h.svg", "too small to cut"),
        ("-o h.stl --cap-height 1", "--cap-height"),
        ("-o h.stl --size 20 --fit 4x4", "--fit"),
        ("-o h.stl --size 20 --depth 0", "flat sheet"),
        ("-o h.3mf --size 20 --gradient red,blue", "cannot hold a gradient"),
    ],
)
def test_a_mesh_that_cannot_serve_says_so(words, advice, said):
    assert advice in said(f"mesh Hello {words}").partition("\nwarning: ")[2]


@pytest.mark.parametrize("words", ["-o h.stl --size 20", "-o h.stl --units in", "-o h.glb"])
def test_a_mesh_that_serves_has_no_warning(words, said):
    assert "warning" not in said(f"mesh Hello {words}")


@pytest.mark.parametrize(
    "name",
    [
        *("silver", "Silver", "gold", "copper", "brass", "bronze", "steel", "stainless_steel"),
        *("iron", "aluminium", "aluminum", "titanium", "platinum", "nickel", "rose-gold", "metal"),
    ],
)
def test_the_name_of_a_metal_makes_a_metal(name, said):
    said(f"mesh A --material {name} -o a.glb")
    (material,) = gltf_json("a.glb")["materials"]
    assert material["pbrMetallicRoughness"].get("metallicFactor", 1) == 1


@pytest.mark.parametrize("words", ["--material steelblue", "--material #c0c0c0", "--color silver"])
def test_a_colour_stays_a_colour(words, said):
    said(f"mesh A {words} -o a.glb")
    assert gltf_json("a.glb")["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sign Al --power 80", "there is no option --power. `glyphcast sign --help` lists"),
        ("mesh Hi --compress", "there is no option --compress. `glyphcast mesh --help` lists"),
        ("mesh Hi --plate rounded", "mesh has no option --plate; that is for sign."),
        ("mesh Hi --colour red", "Did you mean '--color'?"),
        ("mesh Hi --spacing 2", "Did you mean '--line-spacing' or '--letter-spacing'?"),
        ("mesh Hi --outptu a.stl", "Did you mean '--output'?"),
        ("mesh -Zed-", "Text that begins with - goes last"),
        ("mesh Hi --italic true", "--italic takes no value"),
        ("mesh Hi a.stl", "put -o before it"),
        ("mesh Hi --font Dancing Script", "in quotes"),
        ("atlas abc", "Put --chars before 'abc'"),
        ("logo CLUB", "Put --top before 'CLUB'"),
        ("mesh Hi --material wood -o a.glb", "Give a colour, or one of gold"),
        ("mesh Hi --material coper -o a.glb", "Did you mean 'copper'?"),
        ("mesh Hi --encoding cp1252 -o a.glb", "--encoding goes with --text-file"),
        ("mesh --text-file a --encoding wrong -o a.glb", "--encoding must be"),
    ],
)
def test_a_mistake_gets_its_true_cause(words, message, said):
    error = said(words, 2)
    assert message in error
    assert ("Did you mean" in error) == ("Did you mean" in message)


def test_an_unknown_keyword_gets_no_far_fetched_hint():
    with pytest.raises(gc.OptionError) as refusal:
        gc.extrude("A", kerf=0.2)
    assert "Did you mean" not in str(refusal.value)


def shown_defaults(command, capsys):
    """Return the words after "Default:" in a command's help, by flag."""
    with pytest.raises(SystemExit):
        main([command, "--help"])
    entries = re.split(r"\n  (?=--)", capsys.readouterr().out.partition("examples:")[2])
    found = (re.match(r"(--[\w-]+).* Default: (.*?)\.( |$)", " ".join(e.split())) for e in entries)
    return {match[1]: match[2] for match in found if match}


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("mesh Hi\\nthere -o a.glb", ""),
        ("colliders Hi\\nthere -o a.glb", ""),
        ("kit --chars Ag -o a.glb", ""),
        ("atlas --chars Ag -o a.png", ""),
        ("sign Hi\\nthere -o a.3mf", ""),
        ("logo --top Hi --bottom there -o a.3mf", ""),
        ("render Hi\\nthere -o a.glb", "--align=center --bevel=0.018 --material=plastic"),
    ],
)
def test_giving_the_defaults_that_help_shows_changes_nothing(words, flags, said, capsys):
    command, output = words.split()[0], Path(words.split()[-1])
    defaults = shown_defaults(command, capsys)
    given = flags.split()
    for flag in given:
        name, value = flag.split("=")
        assert defaults.pop(name).startswith(value)
    given += [f"{flag}={value}" for flag, value in defaults.items() if " " not in value]
    said(words)
    plain, tried = output.read_bytes(), 0
    for flag in given:
        name, value = flag.split("=")
        word = {"true": name, "false": f"--no-{name[2:]}"}.get(value, flag)
        if main([*words.split(), word]) == 0:  # Some are refused without the option they go with.
            assert output.read_bytes() == plain, word
            tried += 1
    assert tried > len(given) / 2


def test_the_window_shows_its_own_defaults(capsys):
    defaults = shown_defaults("view", capsys)
    assert (defaults["--anchor"], defaults["--missing"]) == ("center", "box")


@pytest.mark.parametrize(
    ("saved", "given", "named"),
    [
        ("cp1252", "", "Windows-1252"),
        ("utf-16", "", "UTF-16"),
        ("cp850", "--encoding cp850", "CP850"),
        ("utf-8-sig", "", None),
    ],
)
def test_a_text_file_in_any_encoding(saved, given, named, said):
    text = "Zoë et Renée sont déjà là"
    Path("text.txt").write_bytes(text.encode(saved))
    report = said(f"mesh --text-file text.txt {given} -o a.glb")
    gc.extrude(text).save("b.glb")
    assert Path("a.glb").read_bytes() == Path("b.glb").read_bytes()
    assert f"text.txt was read as {named}" in report if named else "read as" not in report


@pytest.mark.parametrize(
    "words",
    [
        "mesh A{} -o a.glb",
        "mesh A{} -o a.svg",
        "mesh A{} --letters -o a.glb",
        "mesh A{} --preview a.png",
        "render A{} -o a.html",
        "render --design sign.toml -o a.html",
        "render --design logo.toml -o a.html",
        "render --design kit.toml -o a.html",
        "build sign.toml -o a.stl",
    ],
)
def test_a_font_that_stood_in_is_named(words, said):
    for letter, stood_in in (("ก", True), ("B", False)):
        gc.Design("sign", f"A{letter}", fallback="Noto Sans Thai").save("sign.toml")
        gc.Design("logo", top=f"A{letter}", fallback="Noto Sans Thai").save("logo.toml")
        gc.Design("kit", chars=f"A{letter}", fallback="Noto Sans Thai").save("kit.toml")
        assert ("Thai" in said(words.format(letter))) == stood_in


def test_the_window_names_a_font_that_stood_in_before_it_opens():
    command = [sys.executable, "-m", "glyphcast", "view", "Aก", "--fallback", "Noto Sans Thai"]
    done = subprocess.run(command, env={"HOME": str(Path.cwd())}, capture_output=True, text=True)
    note, no_display = done.stderr.splitlines()
    assert "Noto Sans Thai" in note and "needs a display" in no_display


def test_a_gif_reports_the_frames_that_it_holds(said):
    report = said("render Hi --animate spin --fps 100 --duration 0.2 --pixels 64x48 -o a.gif")
    with Image.open("a.gif") as film:
        assert f"{film.n_frames} frames" in report and np.asarray(film).any()


def test_a_page_says_that_it_is_not_ray_traced(said):
    assert "not ray-traced" in said("render Hi --raytrace -o a.html")
