"""Sound files for `fuzz.py` to damage. Each is small, and uses all that its reader knows."""

import base64
import datetime
import io
import json
from pathlib import Path

import openpyxl
import xlwt
from fuzz_damage import members_of, zipped
from PIL import Image

STORED = Path(__file__).parents[1] / "tests/stored"

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60" width="30mm">{}</svg>'
_CURVES = """
<style>.a{fill:rgb(10 200 30 / 0.9);stroke-width:2px} g>rect:nth-child(2){--c:hsl(20,90%,50%)}
@media screen{#p{stroke:#123;opacity:0.8!important}}</style>
<defs><linearGradient id="g"><stop offset="10%" stop-color="red"/>
<stop offset="1" stop-color="#00f" stop-opacity="0.7"/></linearGradient>
<radialGradient id="r" href="#g"/>
<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx="0.5" cy="0.5" r="0.6"/></clipPath>
<mask id="m" x="0" width="1"><rect width="60" height="60" fill="#fff"/></mask>
<symbol id="s" viewBox="0 0 10 20" preserveAspectRatio="xMinYMax slice">
<ellipse cx="5" cy="9" rx="5" ry="7" fill="url(#r) red"/></symbol></defs>
<g transform="translate(2 3) rotate(9 30 30) scale(0.9)" color="teal" mask="url(#m)">
<path id="p" class="a" d="M5 5H25V20l-5 3Q9 25 5 15t0-4C4 9 3 8 4 7s0-1 0-1a2 3 30 0 1 1-1z"/>
<rect x="30" y="4" width="20" height="25%" rx="3" style="fill:var(--c, red)" clip-path="url(#c)"/>
<polyline points="5,40 15,30 25,40" fill="none" stroke="currentColor" stroke-width="2"
 stroke-dasharray="5 2" stroke-dashoffset="1" stroke-linecap="round" stroke-miterlimit="3"/></g>
<use href="#s" x="40" y="35" width="12" height="18" transform="matrix(1 0 0.1 1 0 0)"/>
<svg x="5" y="45" width="20" height="10"><switch><polygon points="0,0 30,0 9,9" fill="url(#g)"
 transform="skewX(5)" transform-origin="center" transform-box="fill-box"/></switch></svg>
<line x1="28" y1="50" x2="36" y2="56" stroke="navy" vector-effect="non-scaling-stroke"/>
"""
_EFFECTS = """
<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse" patternTransform="scale(1)">
<rect width="10" height="20" fill="red"/></pattern>
<marker id="m" refY="1.5" markerWidth="3"><path d="M0 0L3 1.5 0 3z"/></marker>
<filter id="f" x="-0.1" width="1.2"><feGaussianBlur stdDeviation="0.2"/>
<feMorphology operator="dilate" radius="0.1"/></filter>
<circle cx="30" cy="20" r="18" fill="url(#p)"/>
<path d="M5 50H25" stroke="red" stroke-width="3" stroke-dasharray="9 1" marker-end="url(#m)"/>
<rect x="40" y="40" width="5" height="5" filter="url(#f)"/>
<image x="50" y="50" width="8" height="8" href="data:image/png;base64,{}"/>
"""
SVG_ATTRIBUTES = [
    *(("transform", f"{name}(45)") for name in ("rotate", "skewY", "scale", "translateY")),
    *(("fill", color) for color in ("url(#p)", "lab(50 9 9)", "hwb(9 9% 9%)", "rgb(1 2 3/none)")),
    *(("stroke", "red"), ("stroke-width", "9"), ("stroke-linejoin", "round"), ("opacity", "0.5")),
    *(("overflow", "visible"), ("display", "none"), ("fill-rule", "evenodd"), ("href", "#p")),
    *(("mask-type", "alpha"), ("maskContentUnits", "objectBoundingBox"), ("filter", "blur(2px)")),
    ("style", "transform:rotate(1turn);fill-opacity:50%;d:path('M0 0H9V9z')"),
]


def drawing():
    return _SVG.format(_CURVES).encode()


def drawing_with_effects():
    Image.new("RGB", (8, 8), "blue").save(file := io.BytesIO(), "PNG")
    return _SVG.format(_EFFECTS.format(base64.b64encode(file.getvalue()).decode())).encode()


def _cubes(*cubes):
    """Return a 3MF mesh of cubes, each given by its lowest coordinate and its side."""
    faces = ["013", "032", "467", "475", "045", "051", "237", "276", "026", "064", "157", "173"]
    vertices = triangles = ""
    for nth, (low, side) in enumerate(cubes):
        for corner in range(8):
            x, y, z = (low + side * (corner >> bit & 1) for bit in (2, 1, 0))
            vertices += f'<vertex x="{x}" y="{y}" z="{z}"/>'
        for face in faces:
            a, b, c = (8 * nth + int(corner) for corner in face)
            triangles += f'<triangle v1="{a}" v2="{b}" v3="{c}"/>'
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"


def _model(resources, items=""):
    schemas = "http://schemas.microsoft.com/3dmanufacturing"
    return (
        f'<model xmlns="{schemas}/core/2015/02" xmlns:p="{schemas}/production/2015/06" '
        f'unit="millimeter"><resources>{resources}</resources><build>{items}</build></model>'
    )


def _package(resources, others):
    item = '<item objectid="1" transform="1 0 0 0 1 0 0 0 1 50 50 0" printable="1"/>'
    relationships = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        '<Relationship Target="/3D/3dmodel.model" Id="a" '
        'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
    )
    members = {"_rels/.rels": relationships, "3D/3dmodel.model": _model(resources, item), **others}
    return zipped(members.items())


def prusa_project():
    """Return a cube of side 10, from whose corner a negative volume takes 8."""
    colors = '<basematerials id="5"><base name="a" displaycolor="#FF0000"/></basematerials>'
    body = f'<object id="1" type="model" pid="5" pindex="0">{_cubes((0, 10), (8, 4))}</object>'
    settings = (
        '<config><object id="1"><volume firstid="0" lastid="11">'
        '<metadata key="extruder" value="2"/></volume><volume firstid="12" lastid="23">'
        '<metadata key="volume_type" value="NegativeVolume"/></volume></object></config>'
    )
    printer = '; extruder_colour = "";#00FF00\n; filament_colour = #FF8000;#FF8000\n'
    others = {"Metadata/Slic3r_PE_model.config": settings, "Metadata/Slic3r_PE.config": printer}
    return _package(colors + body, others)


def bambu_project():
    """Return the same shape as `prusa_project`, made of components."""
    component = '<component p:path="/3D/Objects/a.model" objectid="{}" transform="{}"/>'
    components = component.format(2, "1 0 0 0 1 0 0 0 1 0 0 0")
    components += component.format(2, "0.4 0 0 0 0.4 0 0 0 0.4 8 8 8")
    others = {
        "3D/Objects/a.model": _model(f'<object id="2">{_cubes((0, 10))}</object>'),
        "Metadata/model_settings.config": '<config><object id="1">'
        '<metadata key="extruder" value="2"/><part id="2" subtype="normal_part"/>'
        '<part id="2" subtype="negative_part"/></object></config>',
        "Metadata/project_settings.config": json.dumps({"filament_colour": ["#FFFFFF", "#0000FF"]}),
    }
    return _package(f'<object id="1"><components>{components}</components></object>', others)


_ROWS = [
    ("Guests", None, "General"),
    ("name", "seat", "General"),
    ("Zoë", 7, "000"),
    ("Al", 1234.5, '[Red]#,##0.00 "kg";(0.0E+00);# ?/16;@'),
    ("Bo", datetime.date(2027, 1, 31), "[$-407]d. mmmm yyyy"),
    ("Cy", 0.75, "[h]:mm:ss.0"),
    (None, True, "General"),
    ("Hidden", 0.5, "0%"),
]
XLSX_ATTRIBUTES = [("t", kind) for kind in ("b", "d", "e", "n", "s", "str", "inlineStr")]
XLSX_ATTRIBUTES += [("date1904", "1"), ("state", "hidden"), ("r", "XFD3")]


def xlsx():
    book = openpyxl.Workbook()
    for number, (name, seat, code) in enumerate(_ROWS, 1):
        book.active.append([name, seat])
        book.active.cell(number, 2).number_format = code
    book.active.append(["Di", "=1+1"])
    book.active.merge_cells("A6:A7")
    book.active.row_dimensions[8].hidden = True
    book.create_sheet("Notes")
    book.save(file := io.BytesIO())
    members = members_of(file.getvalue())
    # The theme is large and never read, and the properties hold the time.
    del members["xl/theme/theme1.xml"], members["docProps/core.xml"]
    return zipped(members.items())


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Guests", cell_overwrite_ok=True)
    sheet.merge(5, 6, 0, 0)
    for row, (name, seat, code) in enumerate(_ROWS):
        sheet.write(row, 0, name)
        sheet.write(row, 1, seat, xlwt.easyxf(num_format_str=code))
    sheet.row(7).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


_ODS_CONTENT = """<office:automatic-styles>
<number:date-style style:name="N1" number:automatic-order="true"><number:month/></number:date-style>
<style:style style:name="ce1" style:data-style-name="N1"/>
<style:style style:name="ta1"><style:table-properties table:display="true"/></style:style>
</office:automatic-styles><office:body><office:spreadsheet>
<table:table table:name="Guests" table:style-name="ta1">
<table:table-column table:number-columns-repeated="2" table:default-cell-style-name="ce1"/>
<table:table-row><table:table-cell><text:p>name</text:p></table:table-cell>
<table:table-cell><text:p>seat</text:p></table:table-cell></table:table-row>
<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="2"
 office:value-type="float" office:value="7"><text:p>007</text:p></table:table-cell>
</table:table-row><table:table-row><table:table-cell table:number-rows-spanned="2"
 table:number-columns-spanned="1"><text:p>Zoë<text:s text:c="2"/><text:span>B</text:span></text:p>
</table:table-cell><table:table-cell office:date-value="2027-01-31"><text:p>31.1.27</text:p>
</table:table-cell></table:table-row><table:table-row><table:covered-table-cell/>
<table:table-cell table:formula="of:=1" office:value-type="float" office:value="1"/>
</table:table-row><table:table-row table:visibility="collapse">
<table:table-cell office:boolean-value="true"><text:p>WAHR</text:p></table:table-cell>
</table:table-row><table:table-row table:number-rows-repeated="1048000">
<table:table-cell table:number-columns-repeated="1024"/></table:table-row>
</table:table></office:spreadsheet></office:body>"""


def ods():
    names = {name: name for name in ("office", "table", "text", "config", "style")}
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (names | {"number": "datastyle"}).items()
    )
    view = '<config:config-item config:name="ActiveTable">Guests</config:config-item>'
    members = [("mimetype", "application/vnd.oasis.opendocument.spreadsheet")]
    for part, inside in (("content", _ODS_CONTENT), ("settings", view)):
        root = f"office:document-{part}"
        members.append((f"{part}.xml", f"<{root} {spaces}>{inside}</{root}>"))
    return zipped(members)


def design_version_1():
    return b"""version = 1
make = "sign"
text = 'A<span font="fonts/a.ttf" size="2">l</span>'
markup = true
hole = 4
size = 12.5
plate = "tag.svg"
color = [1, 0, 0]
magnet = "6x2"
features = {liga = 0}
fallback = ["Lato"]
"""


def design_version_2():
    return rb"""version = 2
make = "mesh"
text = "{name}"
bevel = 0.4
material = "gold"
format = "3mf"
studio = '{"options":{"arc":["9"]},"digest":"0","table":{"typed":"","file":null,"edits":{}}}'
[picture]
pixels = [160, 90]
animate = "spin"
[batch]
pack = [200, 200]
rows = "name,--size\nAl,9\n"
[files]
"a.svg" = "icons/a.svg"
"""
