"""Each kind of damage that has tripped a reader gives the right result, or one clear message."""

import tracemalloc
import zipfile
from pathlib import Path

import fuzz_samples as samples
import numpy as np
import orjson
import pytest
from fuzz_damage import members_of, zipped

import glyphcast as gc
from glyphcast.io.svg_in import rasterized, resvg, styles
from glyphcast.io.unzipping import Archive
from glyphcast.jobs import table
from glyphcast.studio import design_files
from glyphcast.studio.browser_storage import carry_over
from glyphcast.studio.files import FileStore
from glyphcast.studio.shelf import Shelf

SQUARE = '<rect width="9" height="9" {}/>'
SHEET, MODEL, CONTENT = "xl/worksheets/sheet1.xml", "3D/3dmodel.model", "content.xml"
LONG = 200_000  # characters, whose square would take minutes


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(body):
    Path("a.svg").write_text(f'<svg viewBox="0 0 60 60">{body}</svg>')
    return gc.Shape.load("a.svg")


def patterns(count, copies, is_loop):
    """Return a square filled with the first of some patterns, each of which uses the next."""
    body = SQUARE.format('fill="url(#0)"')
    for nth in range(count):
        inner = (nth + 1) % count if is_loop else nth + 1
        tile = SQUARE.format(f'fill="url(#{inner})"') * copies
        body += f'<pattern id="{nth}" width="1" height="1">{tile}</pattern>'
    return body


def filtered(step):
    return f'<filter id="f">{step}</filter>' + SQUARE.format('filter="url(#f)"')


DRAWINGS = {
    "an endless angle": (SQUARE.format('transform="rotate(1e999)"'), "too large"),
    "an endless viewport": ('<svg width="1e999"/>', "too large"),
    "a long number": (SQUARE.format(f'x="{"9" * LONG}!"'), "the length"),
    "a long colour": (SQUARE.format(f'fill="a{" " * LONG}b"'), "the colour"),
    "many digits in a colour": (SQUARE.format(f'fill="rgb({"9" * 5000},0,0)"'), "the colour"),
    "many digits in a style": (SQUARE.format(f'style="opacity:{"9" * 5000}"'), "of digits"),
    "many digits in a rule": (f"<style>rect{{x:{'9' * 5000}}}</style>", "of digits"),
    "a long link": (SQUARE.format(f'fill="url({" " * LONG}b"'), "links to 'b'"),
    "nested brackets": (SQUARE.format(f'style="fill:{"(" * 5000}"'), "nested too deeply"),
    "nested rules": (f"<style>{'@media all{' * 3000}</style>", "nested too deeply"),
    "a zero byte": ("\0", "not a valid SVG"),
    "a loop of patterns": (patterns(3, 1, is_loop=True), "cannot be drawn"),
    "a filter that resvg panics at": (
        filtered('<feMorphology radius="1e39"/>'),
        "cannot be drawn",
    ),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_is_refused_in_one_line(name, capfd):
    body, words = DRAWINGS[name]
    with pytest.raises(gc.ShapeError, match=words) as caught:
        drawn(body)
    assert "\n" not in str(caught.value) and not capfd.readouterr().err


def test_a_page_too_small_to_have_an_area():
    Path("a.svg").write_text(f'<svg viewBox="0 0 9 9" width="1e-320">{SQUARE.format("")}</svg>')
    with pytest.raises(gc.ShapeError, match="Check its width"):
        gc.Shape.load("a.svg")


def test_a_colour_past_all_bounds_is_still_a_colour():
    shape = drawn(SQUARE.format('fill="hsl(20,90%,1e999%)"') + '<circle r="2" fill="red"/>')
    assert all(0 <= channel <= 1 for color in shape.colors for channel in color)


@pytest.mark.parametrize(
    ("turn", "columns", "rows"),
    [
        ('transform="matrix(-1, 0, 0, 1, 0, 0)"', (30, 49), (10, 19)),
        ('transform="rotate(90)"', (40, 49), (10, 29)),
        ('style="transform: scaleY(-1)"', (10, 29), (40, 49)),
    ],
)
def test_an_icon_that_is_turned_as_a_whole_stays_on_its_page(turn, columns, rows):
    body = '<rect width="20" height="10"/>'
    icon = f'<svg viewBox="-10 -10 60 60" width="120" {turn}>{body}</svg>'
    y, x = np.nonzero(rasterized(icon.encode(), 60)[..., 3] > 128)
    assert (x.min(), x.max()) == columns and (y.min(), y.max()) == rows


def test_drawing_pixels_has_a_limit_of_memory(monkeypatch):
    monkeypatch.setattr(resvg, "MAX_BYTES", 0)
    with pytest.raises(gc.ShapeError, match="GB to draw"):
        drawn(patterns(30, 2, is_loop=False))


def test_drawing_pixels_has_a_limit_of_time(monkeypatch):
    monkeypatch.setattr(resvg, "MAX_SECONDS", 0.2)
    with pytest.raises(gc.ShapeError, match="seconds to draw"):
        drawn(filtered('<feTurbulence baseFrequency="0.1" numOctaves="1000000"/>'))


@pytest.mark.parametrize("rules", ["a " + "g " * 14 + "rect{fill:red}", "*{fill:red}" * 300])
def test_matching_styles_has_a_limit(rules, monkeypatch):
    monkeypatch.setattr(styles, "MAX_STEPS", 10_000)
    with pytest.raises(gc.LimitError, match="style rules"):
        drawn(f"<style>{rules}</style>" + "<g>" * 50 + SQUARE.format("") + "</g>" * 50)


def test_selectors_see_ancestors_and_siblings():
    rules = "<style>svg g rect{fill:red} circle ~ rect{fill:blue}</style>"
    shape = drawn(
        f"{rules}<g><a>{SQUARE.format('')}</a></g><circle/><g/>" + SQUARE.format('x="20"')
    )
    assert [color.hex for color in shape.colors] == ["#FF0000", "#0000FF"]


@pytest.mark.parametrize("transform", ["a" * LONG, "a(" * LONG], ids=["word", "brackets"])
def test_a_long_transform_that_says_nothing(transform):
    assert drawn(SQUARE.format(f'transform="{transform}"')).area == pytest.approx(81)


def edited(make, part, *changes):
    """Write a sample ZIP with each pair of an old and a new text changed in one of its parts."""
    members = members_of(make())
    for old, new in changes:
        assert old.encode() in members[part]
        members[part] = members[part].replace(old.encode(), new.encode())
    path = Path("a.3mf" if MODEL in members else "book")
    path.write_bytes(zipped(members.items()))
    return path


@pytest.mark.parametrize("make", [samples.prusa_project, samples.bambu_project])
def test_the_sound_projects_lose_their_negative_volumes(make):
    assert gc.Mesh.load(edited(make, MODEL)).volume == pytest.approx(992)


@pytest.mark.parametrize("span", ['"24" lastid="35"', '"-12" lastid="23"', '"23" lastid="12"'])
def test_a_negative_volume_that_is_lost_is_not_passed_over(span):
    change = '"12" lastid="23"', span
    with pytest.raises(gc.MeshError, match="triangles it lacks"):
        gc.Mesh.load(edited(samples.prusa_project, "Metadata/Slic3r_PE_model.config", change))


def test_a_lattice_is_not_passed_over():
    change = "</mesh>", '<b:beamlattice xmlns:b="b"><b:beam v1="0" v2="9"/></b:beamlattice></mesh>'
    with pytest.raises(gc.MeshError, match="lattice"):
        gc.Mesh.load(edited(samples.prusa_project, MODEL, change))


def test_a_model_that_is_sheared_flat_does_not_load_as_nothing():
    item = '<item objectid="1" transform="1 0 1e9 0 1 0 0 0 1 50 50 0"/>'
    changes = ('<item objectid="1"', '<other objectid="1"'), ("</build>", f"{item * 2}</build>")
    with pytest.raises(gc.MeshError, match="so thin"):
        gc.Mesh.load(edited(samples.prusa_project, MODEL, *changes))


def test_a_part_whose_name_is_escaped():
    path = edited(samples.bambu_project, MODEL, ("a.model", "%61.model"))
    assert gc.Mesh.load(path).volume == pytest.approx(992)


def test_a_member_unpacks_to_no_more_than_it_states():
    Path("a.zip").write_bytes(zipped([("a", bytes(2**25))]))
    with Archive("a.zip") as archive:
        archive.getinfo("a").file_size = 9
        tracemalloc.start()
        with pytest.raises(zipfile.BadZipFile):
            archive.read("a")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 2**20


def rows_of(path):
    rows = table.read_table(path, ["name", "seat"]).rows
    return [(row.number, *(cell.shown for cell in row.cells.values())) for row in rows]


FAR_FORMATS = '<row r="10"><c r="XFD10" s="1"/></row><row r="1048576"><c r="A1048576" s="1"/></row>'
HARMLESS = [
    (samples.xlsx, SHEET, "</sheetData>", f"{FAR_FORMATS}</sheetData>"),
    (samples.xlsx, "xl/workbook.xml", "<sheets>", "<sheets><!-- two -->"),
    (samples.xlsx, "xl/styles.xml", "<xf ", "<!-- plain --><xf "),
    (samples.ods, CONTENT, "<table:table-row>", "<table:table-row><!-- a row -->"),
    (samples.ods, CONTENT, "<text:span>", "<text:span><!-- bold -->"),
    (samples.ods, CONTENT, '"1048000"', '"16000000" table:visibility="collapse"'),
]


@pytest.mark.parametrize(("make", "part", "old", "new"), HARMLESS, ids=range(len(HARMLESS)))
def test_what_does_not_show_changes_no_row(make, part, old, new):
    assert rows_of(edited(make, part, (old, new))) == rows_of(edited(make, part))


def test_empty_formats_do_not_count_as_cells(monkeypatch):
    monkeypatch.setattr(table, "MAX_CELLS", 100)
    assert len(rows_of(edited(samples.xlsx, SHEET, ("</row>", '<c r="XFD1" s="1"/></row>')))) == 6


@pytest.mark.parametrize(
    ("make", "part", "old", "new", "words"),
    [
        (samples.xlsx, SHEET, '<row r="3"', '<row r="30"', "damaged"),
        (samples.xlsx, SHEET, '<row r="9"', '<row r="9000000000"', "100,000 rows"),
        (samples.ods, CONTENT, 'rows-repeated="2"', 'rows-repeated="-2"', "damaged"),
    ],
)
def test_no_row_is_lost_unseen(make, part, old, new, words):
    with pytest.raises(gc.GlyphcastError, match=words):
        rows_of(edited(make, part, (old, new)))


def test_a_sheet_filled_to_its_edges_is_refused():
    down = 'rows-repeated="2"', 'rows-repeated="90000"'
    across = 'cell table:number-columns-repeated="2"', 'cell table:number-columns-repeated="16384"'
    with pytest.raises(gc.LimitError, match="20,000,000 cells"):
        rows_of(edited(samples.ods, CONTENT, down, across))


def test_a_number_that_is_none_is_a_bad_row():
    path = edited(samples.ods, CONTENT, ('value="7"', 'value="nan"'))
    assert "error" in table.read_table(path, ["seat"]).rows[0].fault


def test_a_zero_is_unsaved_however_the_workbook_asks_to_be_calculated():
    path = edited(samples.xlsx, "xl/workbook.xml", ('OnLoad="1"', 'OnLoad="true"'))
    path = edited(path.read_bytes, SHEET, ("</f><v></v>", "</f><v>0</v>"))
    assert "no saved value" in table.read_table(path, ["seat"]).rows[-1].fault


def test_a_name_merged_into_a_row_with_nothing_else_is_lettered_once():
    def rows_of_cy(*changes):
        return [row[0] for row in rows_of(edited(samples.xlsx, SHEET, *changes)) if row[1] == "Cy"]

    assert rows_of_cy() == [6, 7]
    assert rows_of_cy(('<c r="B7" t="b"><v>1</v></c>', "")) == [6]


DESIGNS = {
    "a long number": ("size = " + "9" * 5000, "too large"),
    "a long number in hex": ("size = 0x" + "f" * 5000, "too large"),
    "a number past a float": ("color = [" + "9" * 400 + "]", "too large"),
    "an endless key": ("a." * 20_000 + "a = 1", "too many dots"),
    "a zero in a path": ('plate = "~a\\u0000.svg"', "not a file's path"),
}


@pytest.mark.parametrize("name", DESIGNS)
def test_a_design_is_refused_by_its_name(name):
    line, words = DESIGNS[name]
    Path("a.toml").write_text(f'version = 1\nmake = "sign"\n{line}\n')
    with pytest.raises(gc.DesignError, match=f"'a.toml'.*{words}"):
        gc.Design.load("a.toml")


NESTED = "[" * 1000 + "]" * 1000


def test_one_damaged_design_does_not_spoil_the_list_of_kept_ones():
    sound = (samples.STORED / "kept-design-1.json").read_text()
    name = orjson.loads(sound)["id"]
    Path(f"{name}.json").write_text(sound)
    damaged = sound.replace(name, "a" * 32).replace("null", f'{{"edits": {NESTED}}}')
    Path("a" * 32 + ".json").write_text(damaged)
    assert [kept.id for kept in Shelf(Path()).recent()] == [name]


def test_json_that_is_nested_too_deeply_for_the_studio():
    design = samples.design_version_2().replace(b'"edits":{}', f'"edits":{NESTED}'.encode())
    with pytest.raises(gc.DesignError, match="begins with studio"):
        design_files.opened(design, "a.toml", FileStore(Path()))
    tabs = {"batch": {"options": {}, "table": orjson.loads(NESTED)}}
    with pytest.raises(gc.OptionError, match="does not understand"):
        carry_over({"tabs": tabs}, Shelf(Path()), Path())


def test_a_file_in_the_home_of_nobody_cannot_be_bundled():
    with pytest.raises(gc.DesignError, match="cannot read"):
        gc.Design("sign", "Al", plate="~nobody0/a.svg").save("a.glyphcast")
