"""A batch in the studio: its rows, their corrections, its plates, and its part of the page."""

import base64
import io
import zipfile

import numpy as np
import openpyxl
import pytest
import resvg_py
import trimesh
from PIL import Image
from playwright.sync_api import expect
from studio_server import downloaded, visit, work, work_in

import glyphcast as gc
from glyphcast.studio import batches
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order

NO_GLYPH = "\U0010fffd"


def table(typed="", file=None, edits=(), **more):
    return {"typed": typed, "file": file, "edits": dict(edits), **more}


def tags(typed="", text="{name}", format=".stl", *, file=None, edits=(), **more):
    return work("sign", text, format, table=table(typed, file, edits), **more)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def listed(server, opened):
    return server.ask("batch/table", {"work": opened})


def names_in(listing):
    return {row["number"]: row["texts"].get("text") for row in listing["rows"]}


def tried(server, opened):
    """Return what becomes of every row, asking as the page does."""
    waiting, outcomes = list(names_in(listed(server, opened))), {}
    while waiting:
        for outcome in server.ask("batch/rows", {"work": opened, "numbers": waiting})["rows"]:
            outcomes[outcome["number"]] = outcome
            waiting.remove(outcome["number"])
    return outcomes


def made(server, opened, folder):
    """Return the files of a batch by name, and its warnings."""
    warnings = batches.run(Order(opened, FileStore(server.data / "files")), folder)
    return files_in(folder), warnings


def files_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("[!.]*"))}


def solid(data):
    return trimesh.load(io.BytesIO(data), "stl")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Name\nAl\n\nBo", {2: "Al", 4: "Bo"}),
        ("Al\nSmith, Jo\nCy", {1: "Al", 2: "Smith, Jo", 3: "Cy"}),
        ("Guest of honour\nBo", {1: "Guest of honour", 2: "Bo"}),
        ("seat\tname\n1\tAl\n2\tBo, Jr", {2: "Al", 3: "Bo, Jr"}),
        ('name\n"Al\nB"\nCy', {2: "Al\nB", 3: "Cy"}),
    ],
)
def test_typed_rows_need_a_heading_only_if_they_have_columns(server, typed, names):
    assert names_in(listed(server, tags(typed))) == names


@pytest.mark.parametrize(
    ("opened", "words"),
    [
        (tags(" \n"), "no rows yet"),
        (tags("name\n"), "no rows under"),
        (tags("pet\n", "{pet}"), "no rows under"),
        (tags("name\nAl", "Hello"), "Put {name} in the text"),
        (tags("first,last\nAl,Bo"), "no column 'name'"),
        (tags("name,--hoel\nAl,4"), "no option"),
        (tags("name" + "\na" * 2001), "2,000 rows"),
        (tags(file="gone.csv"), "does not have gone.csv"),
        (tags("name\nAl", edits={"2": {"name": ""}}), "every row has been removed"),
    ],
)
def test_a_bad_table_is_one_message_before_and_at_the_download(server, tmp_path, opened, words):
    assert words in listed(server, opened)["problem"]
    with pytest.raises(gc.DesignError, match=words) as raised:
        made(server, opened, tmp_path)
    assert raised.value.option == "table"
    assert files_in(tmp_path) == {}


def test_names_above_the_heading_are_not_dropped_in_silence(server):
    assert listed(server, tags("Al\n\nname\nBo"))["notes"] == [
        "1 line above the heading will not be made"
    ]


def test_malformed_requests_are_refused(server):
    good = tags("name\nAl", batch={"pack": "100x100"})
    tables = [{}, table(5), table(edits={"2": "x"}), table(edits={"2": {"a": 1}}), table(shown="2")]
    requests = [("table", {"work": good | {"table": bad}}) for bad in [None, *tables]]
    requests += [("rows", {"work": good, "numbers": bad}) for bad in (None, ["2"])]
    pieces = [None, [1], [{"number": 2, "parts": [["", -1, 1, True]]}]]
    requests += [("plates", {"work": good, "pieces": bad}) for bad in pieces]
    for route, request in requests:
        assert "not understand" in server.ask(f"batch/{route}", request)["error"]["message"]


def test_rows_name_only_files_that_the_studio_was_given(server, tmp_path):
    (private := tmp_path / "private.csv").write_text("name\nAl")
    assert "does not have private.csv" in listed(server, tags(file=str(private)))["problem"]
    for opened in [
        tags(f"name,--plate\nAl,{tmp_path}/plate.svg"),
        tags(f"name\n{tmp_path}/a.ttf", '<b font="{name}">a</b>', markup=True),
        tags("name,--font\nAl,", edits={"2": {"--font": f"{tmp_path}/a.ttf"}}),
    ]:
        assert "the studio does not have" in tried(server, opened)[2]["error"]


def test_every_bad_row_is_known_before_the_download(server, tmp_path):
    cells = ["Al", *(f"{n}{NO_GLYPH}" for n in range(24)), "#N/A", "Wolfeschlegelsteinhausen Jr"]
    opened = tags("\n".join(["name", *cells]), plate="rounded", plate_width=40, plate_height=20)
    outcomes = tried(server, opened)
    files, warnings = made(server, opened, tmp_path)

    failures = [
        f"row {n} was left out: {row['error']}" for n, row in outcomes.items() if "error" in row
    ]
    assert len(failures) == 25
    assert warnings[:25] == failures
    assert [name[:6] for name in files] == ["001-Al", "027-Wo"]
    assert outcomes[2]["size"] == pytest.approx(solid(files["001-Al.stl"]).extents, abs=1e-3)
    assert outcomes[2]["remarks"] == []
    assert any("strokes are only" in remark for remark in outcomes[28]["remarks"])


def test_a_picture_shows_its_piece_from_above(server):
    opened = tags("name\nL", plate="rounded", hole=4, color="red", plate_color="blue", size=20)
    outcome = tried(server, opened)[2]
    data = base64.b64decode(outcome["picture"].partition(",")[2])
    red, _, blue, alpha = np.asarray(Image.open(io.BytesIO(data)), float).transpose(2, 0, 1)
    height, width = red.shape
    assert width / height == pytest.approx(outcome["size"][0] / outcome["size"][1], rel=0.02)
    assert (alpha[height // 2, 3 : width // 2] == 0).any()  # the hole
    assert (blue > 150).mean() > 0.5
    # An L has most of its ink at the left and at the foot.
    rows, columns = np.nonzero((red > 150) & (blue < 100) & (alpha > 200))
    assert rows.mean() > (rows.min() + rows.max()) / 2
    assert columns.mean() < (columns.min() + columns.max()) / 2


def test_corrections_reach_the_files_and_the_table_that_code_uses(server, tmp_path):
    rows = [["Jhon", 4.25], ["#N/A", 3], ["Gone", 3], ["#REF!", 3], ["=x", None], ["Total", 9]]
    book = workbook(Old=[["name"], ["Al"]], New=[["Guests"], [], ["Name", "--hole"], *rows])
    edits = {
        "4": {"name": "John"},
        "5": {"name": 'Cy "C", Jr'},
        "6": {"name": "", "--hole": ""},
        "8": {"name": "=1+1"},
    }
    files = server.upload("guests.xlsx", book)
    opened = tags(file="guests.xlsx", edits=edits, files=files, batch={"sheet": "New"})
    listing = listed(server, opened)
    assert (listing["sheets"], listing["sheet"], listing["removed"]) == (["Old", "New"], "New", [6])
    assert names_in(listing) == {4: "John", 5: 'Cy "C", Jr', 7: None, 8: "=1+1", 9: None}

    ours, warnings = made(server, opened, tmp_path / "ours")
    assert list(ours) == ["001-John.stl", "002-Cy-C-Jr.stl", "004-1-1.stl"]
    assert "1 row left out (removed in the studio): 6" in warnings
    gc.sign("John", hole=4.25).save(tmp_path / "john.stl")
    assert ours["001-John.stl"] == (tmp_path / "john.stl").read_bytes()

    corrected = batches.table_bytes(Order(opened, FileStore(server.data / "files")))
    assert b",=1+1" not in corrected
    (tmp_path / "table.csv").write_bytes(corrected)
    gc.batch(gc.Design("sign", "{name}"), tmp_path / "table.csv", tmp_path / "theirs", jobs=1)
    assert files_in(tmp_path / "theirs") == ours


def test_the_view_has_the_chosen_row_or_the_first_good_one(tmp_path):
    def shown(make="sign", flag="--hole", value="5", **chosen):
        rows = table(f"name,{flag}\n#N/A,\n{NO_GLYPH},\nAl,{value}\nBo,", **chosen)
        opened = work(make, "Hi {name}", table=rows, picture={"look": "gold"})
        return batches.order_for_row(Order(opened, FileStore(tmp_path))).design()

    assert (shown().text, shown().options) == ("Hi Al", {"hole": 5})
    assert (shown(shown=5).text, shown(shown=5).options) == ("Hi Bo", {})
    assert shown(shown=99).text == "Hi Al"
    assert shown("render", "--look", "neon").options == {"look": "neon"}
    with pytest.raises(gc.DesignError, match=r"row 2: .*#N/A"):
        shown(shown=2)


def planned(server, opened):
    pieces = [
        {"number": n, "parts": [[p["material"], *p["extent"], p["canTurn"]] for p in row["parts"]]}
        for n, row in tried(server, opened).items()
    ]
    return server.ask("batch/plates", {"work": opened, "pieces": pieces})


PACKED = "name\nAl\nMaximilian\nBo\nCyrus\nWolfeschlegelsteinhausen\nDi\nEleanor\nFe\nGus"


def test_plates_are_drawn_as_they_are_downloaded(server, tmp_path):
    opened = tags(PACKED, size=12, batch={"pack": "60x90"})
    plan = planned(server, opened)
    files, warnings = made(server, opened, tmp_path)
    assert warnings == [f"row 6 was left out: {plan['failures']['6']}"]
    assert len(plan["plates"]) == len(files) > 1
    assert any(place["turned"] for place in plan["plates"][0]["places"])
    for plate, data in zip(plan["plates"], files.values()):
        bodies = [(body.bounds, body.extents) for body in solid(data).split()]
        found = [[low[0], 90 - high[1], *extents[:2]] for (low, high), extents in bodies]
        drawn = [place["box"] for place in plate["places"]]
        assert np.array(sorted(np.round(found, 2).tolist())) == pytest.approx(
            np.array(sorted(np.round(drawn, 2).tolist())), abs=0.02
        )


def test_sheets_are_drawn_as_they_are_downloaded(server, tmp_path):
    opened = tags(PACKED, format=".svg", plate="rectangle", size=12, batch={"pack": "60x90"})
    plates = planned(server, opened)["plates"]
    files, _ = made(server, opened, tmp_path)
    assert len(plates) == len(files) > 1
    for plate, data in zip(plates, files.values()):
        drawn = resvg_py.svg_to_bytes(svg_string=data.decode(), width=600, height=900, dpi=96)
        ink = np.array(Image.open(io.BytesIO(bytes(drawn))).convert("RGBA"))[..., 3]
        for place in plate["places"]:
            left, top, width, height = (round(10 * length) for length in place["box"])
            assert ink[top - 2 : top + 3, left + width // 2].any()
            ink[top - 3 : top + height + 3, left - 3 : left + width + 3] = 0
        assert not ink.any()


def test_a_layered_piece_has_a_sheet_for_each_material_and_its_own_size(server, tmp_path):
    opened = tags("Al", format=".svg", layers="2:white", batch={"pack": "300x200"})
    assert len(planned(server, opened)["plates"]) == len(made(server, opened, tmp_path)[0]) == 2
    whole = gc.sign("Al", layers=[(2, "white")]).mesh()
    assert tried(server, opened)[1]["size"] == pytest.approx(np.ptp(whole.bounds, axis=0))


def test_a_logo_has_its_flat_picture_for_each_row(server):
    opened = work("logo", format=".flat.png", top="{name}", table=table("Al\nBo"))
    assert server.ask("batch/lettered?make=logo") == {"keyword": "top"}
    assert all(outcome["picture"] for outcome in tried(server, opened).values())
    assert not listed(server, opened)["canPack"]
    assert listed(server, opened | {"format": ".gif"})["canPack"]  # Its usual 3MF stands in.


def test_a_bed_is_ignored_by_a_format_that_cannot_be_packed(server, tmp_path):
    opened = work("mesh", "{name}", table=table("name\nAl"), size=20, batch={"pack": "99x99"})
    assert not listed(server, opened)["canPack"]
    assert list(made(server, opened, tmp_path)[0]) == ["001-Al.stl"]


def cell(page, row, column="name"):
    return page.get_by_label(f"{column}, row {row}", exact=True)


def rows_shown(page):
    return page.locator("#batch .cards li").evaluate_all("all => all.map(li => +li.dataset.row)")


def checked(page):
    page.wait_for_selector("#batch[aria-busy=false]")


def test_thirty_names_from_one_sign_to_packed_plates(page, server, tmp_path):
    visit(page, server, work("sign", "Olivia", plate="rounded", plate_width=60, plate_height=20))
    page.get_by_role("button", name="Make many").click()
    typed = page.get_by_label("List", exact=True)
    expect(typed).to_be_focused()
    names = [f"Guest {n}" for n in range(2, 31)]
    names[8], names[18] = NO_GLYPH, "#N/A"
    page.keyboard.insert_text("\n".join([*names, NO_GLYPH * 2]))
    checked(page)
    expect(page.locator("#batch .bad")).to_contain_text("left out: 11, 21, 32.")
    assert rows_shown(page)[:4] == [11, 21, 32, 2]

    # By keyboard: a corrected card keeps its place and its focus until the user moves on.
    page.get_by_label("Show row 11", exact=True).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    expect(cell(page, 21)).to_be_focused()
    for row, name in ((21, 'Jo "J"'), (11, "Zoë")):
        cell(page, row).fill(name)
        page.keyboard.press("Enter")
        checked(page)
        expect(cell(page, row)).to_be_focused()
    assert rows_shown(page)[:3] == [11, 21, 32]
    page.get_by_label("Remove row 32").click()
    checked(page)
    assert rows_shown(page) == list(range(2, 32))
    assert typed.input_value().split("\n")[10::10] == ["Zoë", '"Jo ""J"""', "Guest 30"]
    expect(page.locator("#batch .cards [data-state=good] img[src]")).to_have_count(30)

    page.get_by_label("Pack onto").select_option("180x180")
    checked(page)
    expect(page.locator("#batch .plates img")).to_have_count(30)
    with zipfile.ZipFile(downloaded(page, tmp_path)) as archive:
        counts = [solid(archive.read(name)).body_count for name in archive.namelist()]
    assert counts == [plate.locator("img").count() for plate in page.locator(".plates li").all()]

    page.get_by_alt_text("Row 11: Zoë").click()
    page.get_by_role("button", name="Make just one").click()
    assert (work_in(page)["text"], work_in(page)["table"]) == ("Zoë", None)
    expect(page.locator("#batch")).to_be_hidden()


def test_a_workbook_with_sheets_columns_and_corrections(page, server, tmp_path):
    friday = [["Seat", "Guest"], [1, "Al"]]
    saturday = [["Seat", "Guest"], [7, "Jhon"], [8, "<b>Cy</b>"], [9, "Di"]]
    (book := tmp_path / "party.xlsx").write_bytes(workbook(Friday=friday, Saturday=saturday))
    page.set_viewport_size({"width": 320, "height": 620})
    visit(page, server, tags("name\nOlivia"))
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Use a spreadsheet").click()
    choosing.value.set_files(book)
    cell(page, 2, "Guest").wait_for()
    page.get_by_label("Sheet", exact=True).select_option("Saturday")
    cell(page, 4, "Guest").wait_for()
    page.get_by_role("button", name="{Seat}").click()
    cell(page, 4, "Seat").wait_for()
    assert work_in(page)["text"] == "{Guest} {Seat}"
    expect(cell(page, 3, "Guest")).to_have_value("<b>Cy</b>")

    page.get_by_label("Remove row 3").click()
    page.get_by_role("button", name="Bring back").wait_for()
    cell(page, 2, "Guest").fill("John")  # Download takes it, with no Enter.
    with zipfile.ZipFile(downloaded(page, tmp_path)) as archive:
        assert archive.namelist() == ["001-John-7.stl", "002-Di-9.stl"]
    page.get_by_role("button", name="Bring back").click()
    cell(page, 3, "Guest").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
