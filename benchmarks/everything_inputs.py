"""Texts and files of any size, for everything.py. A file is written in the working folder."""

import random
import zipfile
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import openpyxl
import trimesh
import xlwt
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageDraw, ImageOps

import glyphcast as gc

CYRILLIC_AND_GREEK = "абвгдежзиклмнопрстуфхцчшэюяαβγδεζηθλμξπσφω"
LATIN = "aaeeiioouhlmnrstdcpbg"
ARABIC = "ابتجدرسصطعفقكلمنهوي"
BENGALI = "কখগজতদনপবমরলস"
_ODS = "urn:oasis:names:tc:opendocument:xmlns"


def words(count, letters=CYRILLIC_AND_GREEK, line=60):
    """Return so many characters of made-up words, in lines."""
    pick, text = random.Random(count), ""
    while len(text) < count:
        word = "".join(pick.choices(letters, k=pick.randint(2, 9)))
        text += word + ("\n" if len(text.rpartition("\n")[2]) > line else " ")
    return text[:count].strip()


def latin(count, line=60):
    return words(count, LATIN, line)


def names(count, letters=LATIN):
    pick = random.Random(count)
    return ["".join(pick.choices(letters, k=pick.randint(4, 9))) for _ in range(count)]


def ideographs(count):
    """Return distinct ideographs. A count ten times as large shares none of them."""
    return "".join(map(chr, range(0x5000 + count, 0x5000 + 2 * count)))


def emoji(count):
    return "".join(map(chr, range(0x1F400 + count, 0x1F400 + 2 * count)))


def square(kilopixels):
    side = round((1000 * kilopixels) ** 0.5)
    return side, side


def photo(kilopixels):
    grey = Image.effect_mandelbrot(square(kilopixels), (-2, -1.3, 0.8, 1.3), 40)
    ImageOps.colorize(grey, "navy", "white", "orange").save(name := f"photo{kilopixels}.png")
    return name


def paper(kilopixels):
    """Return a photograph of ink on paper that is lit from one side."""
    side, _ = square(kilopixels)
    sheet = Image.linear_gradient("L").resize((side, side)).point(lambda level: 130 + level // 3)
    ImageDraw.Draw(sheet).text((side / 10, side / 5), "Ink on\npaper", 30, font_size=side / 4)
    sheet.save(name := f"paper{kilopixels}.jpg")
    return name


def drawing(count):
    """Return an SVG of so many figures, with curves, strokes, colours and overlaps."""
    pick, columns, figures = random.Random(count), int(count**0.5) + 1, []
    for nth in range(count):
        x, y = (20 * step + 10 for step in divmod(nth, columns))
        color, radius = pick.choice(("crimson", "teal", "gold")), pick.uniform(5, 11)
        kinds = (
            f'<circle r="{radius:.2f}" fill="{color}" stroke="black"/>',
            f'<rect width="{radius:.2f}" height="9" rx="2" fill="{color}"/>',
            f'<path d="M-8,0Q0,-{radius:.2f} 4,0T9,4" fill="none" stroke="{color}"/>',
        )
        figures.append(f'<g transform="translate({x} {y}) rotate({nth})">{kinds[nth % 3]}</g>')
    body = "".join(figures)
    Path(name := f"drawing{count}.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'
    )
    return name


def ball(thousands, suffix=".stl"):
    """Return a model with about so many thousands of triangles."""
    rings = int((250 * thousands) ** 0.5)
    trimesh.creation.uv_sphere(60, count=(rings, rings)).export(name := f"ball{thousands}.stl")
    if suffix != ".stl":
        (name,) = gc.Mesh.load(name).save(f"ball{thousands}{suffix}")
    return str(name)


def can(thousands):
    trimesh.creation.cylinder(30, 60, sections=250 * thousands).export(
        name := f"can{thousands}.stl"
    )
    return name


def panorama(kilopixels):
    """Return a Radiance file of a noisy sky."""
    height = round((500 * kilopixels) ** 0.5)
    pixels = np.random.default_rng(0).integers(128, 256, (height, 2 * height, 4), np.uint8)
    pixels[..., 3] = 128
    head = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {2 * height}\n"
    Path(name := f"sky{kilopixels}.hdr").write_bytes(head.encode() + pixels.tobytes())
    return name


def strings(count):
    Path(name := f"strings{count}.txt").write_text(words(30 * count, ARABIC, 25), "utf-8")
    return name


def pen_font():
    """Return a single-line font, in which each letter is a zigzag that retraces itself."""
    pick, glyphs = random.Random(0), {}
    for name in (".notdef", "space", *ascii_lowercase):
        pen = TTGlyphPen(None)
        if len(name) == 1:
            points = [(x, pick.randrange(700)) for x in range(0, 500, 120)]
            pen.moveTo(points[0])
            for point in points[1:] + points[-2:0:-1]:
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({32: "space"} | {ord(char): char for char in ascii_lowercase})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (650, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Pen", "styleName": "Regular"})
    font.save("pen.ttf")
    return "pen.ttf"


def table(cells, suffix=".csv"):
    """Return a table with one column, which is called name."""
    cells, name = ["name", *cells], f"table{len(cells)}{suffix}"
    if suffix == ".csv":
        Path(name).write_text("\n".join(cells), "utf-16")
    elif suffix == ".xlsx":
        book = openpyxl.Workbook()
        for cell in cells:
            book.active.append([cell])
        book.save(name)
    elif suffix == ".xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Guests")
        for row, cell in enumerate(cells):
            sheet.write(row, 0, cell)
        book.save(name)
    else:
        _write_ods(name, cells)
    return name


def _write_ods(name, cells):
    cell = '<t:table-cell o:value-type="string"><x:p>{}</x:p></t:table-cell>'
    row = f"<t:table-row>{cell}</t:table-row>"
    content = (
        f'<o:document-content xmlns:o="{_ODS}:office:1.0" xmlns:t="{_ODS}:table:1.0" '
        f'xmlns:x="{_ODS}:text:1.0"><o:body><o:spreadsheet><t:table t:name="Guests">'
        f"{''.join(map(row.format, cells))}</t:table></o:spreadsheet></o:body></o:document-content>"
    )
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)
