"""A piece says what the spreadsheet shows."""

import datetime
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

import openpyxl
import psutil
import pytest
import xlwt

import glyphcast as gc
from glyphcast.cli.main import main


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gc.Design("mesh", "{name}", size=9).save("name.toml")


def run(table, text="{name}", **options):
    return gc.batch(gc.Design("mesh", text, size=9), table, "out", format="svg", jobs=1, **options)


def assert_says(result, texts, size=9):
    """Each piece is byte for byte what its text alone gives."""
    assert len(result.files) == len(texts)
    for path, text in zip(result.files, texts):
        gc.build(gc.Design("mesh", text, size=size), "alone.svg")
        assert path.read_bytes() == Path("alone.svg").read_bytes(), f"{path} is not {text!r}"


def text_table(content, encoding="utf-8"):
    Path("t.csv").write_bytes(content.encode(encoding))
    return "t.csv"


class Number(NamedTuple):
    value: object
    code: str
    shown: str


class Tab(NamedTuple):
    name: str
    rows: list
    hidden_rows: tuple = ()
    merges: tuple = ()  # the first and last row, from 1; the first and last column, from 0


def xlsx(tabs, active=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for tab in tabs:
        sheet = book.create_sheet(tab.name)
        for number, row in enumerate(tab.rows, 1):
            sheet.row_dimensions[number].hidden = number in tab.hidden_rows
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, Number):
                    cell.value, cell.number_format = value.value, value.code
                else:
                    cell.value = value
        for top, bottom, left, right in tab.merges:
            sheet.merge_cells(None, top, left + 1, bottom, right + 1)
    book.active = active
    book.save("t.xlsx")
    return "t.xlsx"


def xls(tabs, active=0):
    book = xlwt.Workbook()
    for nth, tab in enumerate(tabs):
        sheet = book.add_sheet(tab.name, cell_overwrite_ok=True)
        sheet.sheet_visible = sheet.selected = nth == active
        for top, bottom, left, right in tab.merges:
            sheet.merge(top - 1, bottom - 1, left, right)
        for at, row in enumerate(tab.rows):
            sheet.row(at).hidden = at + 1 in tab.hidden_rows
            for column, value in enumerate(row):
                if isinstance(value, Number):
                    code = value.code.replace("mm-dd-yy", "M/D/YY")  # xlwt's name for that format
                    sheet.write(at, column, value.value, xlwt.easyxf(num_format_str=code))
                elif value == "#N/A":
                    sheet.row(at).set_cell_error(column, "#N/A!")
                else:
                    sheet.write(at, column, value)
    book.active_sheet = active
    book.save("t.xls")
    return "t.xls"


def ods_cell(value, spans):
    if value is None:
        return "<table:covered-table-cell/>"
    if str(value).startswith("="):
        return f'<table:table-cell table:formula="of:{value}"/>'
    kind = 'office:value-type="string"'
    if isinstance(value, Number):
        if isinstance(value.value, float | int):
            kind = f'office:value-type="float" office:value="{value.value}"'
        value = value.shown
    comment = "<office:annotation><text:p>Ask her</text:p></office:annotation>"
    text = value.replace(" ", "<text:s/>")
    return f"<table:table-cell {kind} {spans}>{comment}<text:p>{text}</text:p></table:table-cell>"


def ods(tabs, active=0):
    """In LibreOffice's layout, with the million empty rows that it saves after a styled column."""
    tables = ""
    for tab in tabs:
        spans = {
            (top, left): f'table:number-rows-spanned="{bottom - top + 1}" '
            f'table:number-columns-spanned="{right - left + 1}"'
            for top, bottom, left, right in tab.merges
        }
        tables += f'<table:table table:name="{tab.name}">'
        for number, row in enumerate(tab.rows, 1):
            seen = "filter" if number in tab.hidden_rows else "visible"
            cells = (ods_cell(value, spans.get((number, at), "")) for at, value in enumerate(row))
            tables += f'<table:table-row table:visibility="{seen}">{"".join(cells)}'
            tables += "</table:table-row>"
        tables += '<table:table-row table:number-rows-repeated="1048000">'
        tables += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
        tables += "</table:table>"
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "config")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    view = f'<config:config-item config:name="ActiveTable">{tabs[active].name}</config:config-item>'
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        for part, inside in (("content", body), ("settings", view)):
            root = f"office:document-{part}"
            archive.writestr(f"{part}.xml", f"<{root} {names}>{inside}</{root}>")
    return "t.ods"


every_workbook = pytest.mark.parametrize("workbook", [xlsx, xls, ods])
DAY = datetime.date(2027, 1, 31)


@pytest.mark.parametrize(
    ("encoding", "separator", "name"),
    [("cp1252", ",", "Windows-1252"), ("utf-16", "\t", "UTF-16"), ("utf-8-sig", ";", "UTF-8")],
)
def test_the_encodings_that_excel_saves(encoding, separator, name, capsys):
    table = text_table("name,room\r\nZoë,1\r\nAl,2\r\n".replace(",", separator), encoding)
    result = run(table)
    assert_says(result, ["Zoë", "Al"])
    assert result.encoding == name
    assert main(["batch", "name.toml", table, "-o", "other"]) == 0
    assert (f"t.csv was read as {name}" in capsys.readouterr().out) == (name != "UTF-8")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Hélène"]),
        ("cp1252", ["Begoña", "Søren", "João", "Agnès"]),
        ("mac-roman", ["Jürgen", "Müller", "Jörg"]),
        ("cp1250", ["Łukasz", "Małgorzata", "Wiśniewski"]),
        ("cp1251", ["Иван", "Ольга"]),
        ("cp932", ["田中", "さくら", "鈴木"]),
    ],
)
def test_short_lists_of_names_in_other_encodings(encoding, names):
    result = run(text_table("\r\n".join(["name", *names]), encoding))
    assert_says(result, names)
    assert repr(names[0]) in result.notes[0]  # so that a wrong guess would show


def test_an_encoding_can_be_given():
    table = text_table("name\nAyşe\n", "cp1254")
    assert_says(run(table, encoding="windows-1254"), ["Ayşe"])
    with pytest.raises(gc.DesignError, match=r"not UTF-8 text \(line 2\)"):
        run(table, encoding="utf-8")
    with pytest.raises(gc.OptionError, match="the name of an encoding"):
        run(table, encoding="turkish")


@every_workbook
def test_cells_are_lettered_as_the_sheet_shows_them(workbook):
    numbers = [
        Number(23.988, '"$"#,##0.00', "$23.99"),
        Number(0.15, "0%", "15%"),
        Number(21341234, "00000-0000", "02134-1234"),
        Number(datetime.time(14, 30), "h:mm AM/PM", "2:30 PM"),
        Number(DAY, "mmmm d, yyyy", "January 31, 2027"),
        Number(DAY, r"[$-407]dddd\,\ d\.\ mmmm;@", "Sonntag, 31. Januar"),
        Number(DAY, "dd.mm.yyyy", "31.01.2027"),
        Number(1.125, "[h]:mm", "27:00"),
        Number(DAY, "mm-dd-yy", "2027-01-31"),  # the format that follows the reader's country
        Number(DAY, r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "2027-01-31"),
        Number(4915112345678, "General", "4915112345678"),
        Number(0.1 + 0.2, "General", "0.3"),
    ]
    result = run(workbook([Tab("A", [["Name"], *zip(numbers)])]))
    assert_says(result, [number.shown for number in numbers])


def test_a_date_that_libreoffice_orders_by_country():
    with zipfile.ZipFile(ods([Tab("A", [["name"], ["1/31/27"], ["31.1."]])])) as archive:
        content = archive.read("content.xml").decode()
    styles = (
        '<office:automatic-styles xmlns:n="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0" '
        'xmlns:s="urn:oasis:names:tc:opendocument:xmlns:style:1.0">'
        '<n:date-style s:name="N1" n:automatic-order="true"><n:month/></n:date-style>'
        '<s:style s:name="ce1" s:data-style-name="N1"/></office:automatic-styles>'
    )
    top, first, second, rest = content.split('office:value-type="string"')
    date = 'office:value-type="date" office:date-value="2027-01-31"'
    content = f'{top}{first}{date} table:style-name="ce1"{second}{date}{rest}'
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("content.xml", content.replace("<office:body>", styles + "<office:body>"))
    assert_says(run("t.ods"), ["2027-01-31", "31.1."])


@every_workbook
def test_an_option_takes_the_stored_number(workbook):
    rows = [["name", "--size"], ["Al", Number(12.4, '0" mm"', "12 mm")]]
    assert_says(run(workbook([Tab("A", rows)])), ["Al"], size=12.4)


@every_workbook
def test_the_active_sheet_is_read_and_named(workbook, capsys):
    table = workbook([Tab("Old", [["Name"], ["Al"]]), Tab("New", [["Name"], ["Bo"]])], active=1)
    result = run(table)
    assert_says(result, ["Bo"])
    assert (result.sheet, result.other_sheets) == ("New", ["Old"])
    assert main(["batch", "name.toml", table, "-o", "other"]) == 0
    assert "sheet 'New', not 'Old'" in capsys.readouterr().out

    assert_says(run(table, sheet="old"), ["Al"])
    assert result.files[0].exists()  # each sheet is a batch of its own
    with pytest.raises(gc.OptionError, match=r"no sheet 'Next'\. Give one of 'Old', 'New'"):
        run(table, sheet="Next")


@every_workbook
def test_merged_cells(workbook):
    rows = [
        ["first", "last", "table"],
        [None, None, None],
        ["Al", "Ng", "Rose"],
        ["Bo", "Li", None],
        ["Cher", None, None],
        ["Di", "Wu", None],
    ]
    merges = [(1, 2, 0, 0), (3, 5, 2, 2), (5, 5, 0, 1)]
    result = run(workbook([Tab("A", rows, merges=merges)]), "{first} {last}: {table}")
    assert_says(result, ["Al Ng: Rose", "Bo Li: Rose", "Cher : Rose", "Di Wu: "])
    assert result.remarks == {5: ["{last} is empty"], 6: ["{table} is empty"]}


@every_workbook
def test_hidden_rows_are_left_out_and_counted(workbook, capsys):
    table = workbook([Tab("A", list(zip(["name", *"ABCDE"])), hidden_rows=(3, 4, 6))])
    result = run(table)
    assert_says(result, ["A", "D"])
    assert list(result.left_out) == [3, 4, 6]
    assert main(["batch", "name.toml", table, "-o", "other"]) == 0
    assert "3 rows left out (hidden in the sheet): 3-4, 6" in capsys.readouterr().out


@every_workbook
def test_an_error_is_a_bad_row_only_in_a_column_that_is_used(workbook):
    rows = [["name", "notes"], ["#N/A", "x"], ["#LOVE!", "#N/A"]]
    result = run(workbook([Tab("A", rows)]))
    assert_says(result, ["#LOVE!"])
    assert list(result.failures) == [2] and "the error #N/A" in result.failures[2]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_formula_with_no_saved_value_is_a_bad_row(workbook):
    result = run(workbook([Tab("A", [["name"], ["Al"], ["=A2"]])]), "Hi {name}")
    assert_says(result, ["Hi Al"])
    assert "formula with no saved value" in result.failures[3]


def test_errors_and_guarded_zeros_in_a_csv():
    result = run(text_table('name,room\n#DIV/0!,1\n="007",2\nname,room\n'))
    assert_says(result, ["007"])
    assert list(result.failures) == [2] and result.left_out == {4: "the headings again"}


def test_a_row_with_an_empty_field_is_made_and_named(capsys):
    table = text_table("name,table\nAl,2\n,1\n")
    assert_says(run(table, "{name}\nTable {table}"), ["Al\nTable 2", "\nTable 1"])
    gc.Design("mesh", "{name}\nTable {table}", size=9).save("two.toml")
    assert main(["batch", "two.toml", table, "-o", "other"]) == 0
    assert "warning: row 3: {name} is empty" in capsys.readouterr().out


def test_stray_quotation_marks_are_lettered_as_typed():
    assert_says(run(text_table('name\n"Bobby" Tables\nAl\n')), ['"Bobby" Tables', "Al"])
    rows = 'name,room\n"Bobby" Tables,"1,2"\n12" pipe,3\n"Al,4\n"Ng, Bo" ,5\n"Cy\nLi",6\n'
    result = run(text_table(rows), "{name}/{room}")
    assert_says(result, ['"Bobby" Tables/1,2', '12" pipe/3', "Ng, Bo/5", "Cy\nLi/6"])
    assert list(result.failures) == [4] and "stray quotation mark" in result.failures[4]


def test_a_column_that_is_named_like_an_option_is_pointed_out():
    result = run(text_table("name,Size,notes\nAl,XL,x\n"))
    assert result.notes == ["the column 'size' has no effect. To set that option, head it --size"]


@pytest.mark.parametrize("workbook", [xlsx, xls])
def test_a_date_in_another_calendar_is_a_bad_row(workbook):
    dates = [Number(DAY, code, "") for code in ("[$-411]ggge.m.d", "[$-107041E]d mmmm yyyy")]
    result = run(workbook([Tab("A", [["Name"], *zip(dates)])]))
    assert not result.files and all("cannot apply" in why for why in result.failures.values())


def test_too_many_rows_are_refused_before_they_are_all_read():
    Path("t.csv").write_bytes(b"name\n" + b"Guest1\n" * 9_000_000)
    command = [sys.executable, "-m", "glyphcast", "batch", "name.toml", "t.csv", "-o", "out"]
    most_bytes = 0
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            most_bytes = max(most_bytes, process.memory_info().rss)
            time.sleep(0.01)
        assert "over 100,000 rows" in process.stderr.read()
    assert 0 < most_bytes < 400 * 2**20
