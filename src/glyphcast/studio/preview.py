"""What the page shows of an order: a model or a picture, and a report."""

import io
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.atlases.atlas import atlas
from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.errors import DesignError, GlyphcastError, LimitError
from glyphcast.core.options import all_declared
from glyphcast.font.options import FontOptions, chosen_font
from glyphcast.io import png
from glyphcast.io.formats import in_millimetres
from glyphcast.jobs.design import Design
from glyphcast.jobs.outcome import left_out_lines, remark_lines
from glyphcast.jobs.registry import maker
from glyphcast.jobs.render import render
from glyphcast.jobs.report import counted, fonts_note
from glyphcast.jobs.rows import Template
from glyphcast.jobs.table import Table, read_table
from glyphcast.mesh.scene import Scene
from glyphcast.printing.report import NOZZLE, lettering_report
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.motion.bodies import BodyOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.packet import Packet
from glyphcast.rendering.stage import Stage
from glyphcast.studio.order import MAX_ROWS, Order
from glyphcast.text.layout import Layout

_SHOWN_ROWS = 12
_CHECKED = 60  # glyphs, in which thin strokes are looked for
_SCENERY = all_declared((RenderOptions, AnimationOptions, BodyOptions))


class Preview:
    """`exact` asks for the fused solid, its motion and the whole report; else, letters at once."""

    def __init__(
        self, order: Order, view: dict[str, Any], exact: bool, have: Collection[str]
    ) -> None:
        self.order, self.view, self.exact, self.packet = order, view, exact, Packet(have)
        self.head: dict[str, Any] = {"report": [], "warnings": [], "final": exact}
        {
            "text": self._text,
            "logo": self._logo,
            "sign": self._sign,
            "batch": self._batch,
            "atlas": self._atlas,
        }[order.tab]()
        font = chosen_font(FontOptions.among(order.options))
        self.head["axes"] = [
            axis._asdict() | {"value": font.variations[tag]} for tag, axis in font.axes.items()
        ]

    def _model(self, subject: Any, options: dict[str, Any]) -> Scene | None:
        options = {k: v for k, v in options.items() if k != "animate"} | self.view
        if not self.exact:
            options.pop("animate", None)
        drawn = render(subject, **options)
        self.head["picture"] = self.packet.picture(drawn.show, drawn.animated)
        self.head["background"] = drawn.options.background.hex if "background" in options else None
        return drawn.subject.scene if isinstance(drawn.subject, Stage) else None

    def _image(self, pixels: Pixels) -> None:
        png.write(file := io.BytesIO(), pixels)
        self.head["image"] = self.packet.blob(file.getvalue())

    def _size(self, bounds: Floats, *more: str) -> None:
        sides = np.ptp(bounds, axis=0) * in_millimetres(self.order.options.get("units"))
        self.head["report"] += [
            " × ".join(f"{side:,.1f}" for side in sides) + " mm",
            *filter(None, more),
        ]

    def _text(self) -> None:
        order, scenery = self.order, self.order.taken("render") | {"raytrace": False}
        flat = scenery.get("mode", "mesh") != "mesh"
        if order.make == "render":
            self.view.pop("color", None)
            scenery.setdefault("background", RenderOptions.background)
        elif flat:
            self.head["warnings"].append(
                "a flat mode is for pictures. This format holds the solid."
            )
        if order.make == "render" or flat:
            layout, options = maker("render").lay_out(order.text, scenery)
            scene = self._model(
                layout, options | ({} if flat or self.exact or not layout else {"letters": True})
            )
        else:
            apart = not self.exact or AnimationOptions.among(self.view).by_letter
            layout, options = maker("mesh").lay_out(order.text, order.taken("mesh"))
            solid = maker("mesh").subject(layout, options | ({"letters": True} if apart else {}))
            scene = self._model(solid, {k: v for k, v in scenery.items() if k in _SCENERY})
        self.head["final"] |= scene is None and "animate" not in self.view
        if not scene:
            self.head["report"].append(fonts_note([layout]))
            return
        triangles = np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum()
        self._size(scene.bounds, counted(triangles, "triangle"), fonts_note([layout]))
        if self.exact and len(scene) == 1:
            self.head["report"].append(counted(scene.meshes[0].bodies, "piece"))
        prints = order.suffix in (".stl", ".3mf") and options.get("units", "mm") == "mm"
        if (
            self.exact
            and prints
            and isinstance(layout, Layout)
            and len(layout.glyph_ids) <= _CHECKED
        ):
            typed = order.taken("mesh")
            found = lettering_report(order.text, typed, NOZZLE.default, lambda fix: True)
            self.head["warnings"] += (finding.message for finding in found)

    def _made(self, design: Design) -> Any:
        module = maker(design.make)
        return module.subject(*module.lay_out(design.text, design.options))

    def _logo(self) -> None:
        logo, self.head["final"] = self._made(self.order.design()), True
        if self.order.suffix in (".png", ".svg"):
            self._image(logo.picture().pixels)
            self.head["report"].append(f"{logo.diameter:g} mm across")
        else:
            self.exact = True
            self._model(logo, {})
            self._size(logo.mesh().bounds, counted(len(logo.mesh().faces), "triangle"))

    def _sign(self) -> None:
        sign = self._made(self.order.design())
        self._model(sign, {})
        self._size(
            sign.mesh().bounds,
            f"{sign.mesh().volume / 1000:.3g} cm³",
            "1 piece",
            fonts_note([sign.layout]),
        )
        if self.exact:
            self.head["warnings"] += (finding.message for finding in sign.report())

    def _batch(self) -> None:
        template = Template(self.order.design(), self.order.uploads.folder)
        with table_of(self.order) as path:
            table = rows_of(path, template, self.order)
        rows = table.rows
        meshes = []
        for row in rows[: _SHOWN_ROWS if self.exact else _SHOWN_ROWS // 2]:
            try:
                meshes.append(self._made(template.filled(row)).mesh())
            except GlyphcastError as error:
                self.head["warnings"].append(f"row {row.number}: {error}")
        if not meshes:
            raise DesignError(self.head["warnings"][0])
        partly_empty = {row.number: said for row in rows if (said := template.remarks(row))}
        self.head["warnings"] += template.hints(table.unused_headings)
        self.head["warnings"] += left_out_lines(table.left_out) + remark_lines(partly_empty)
        step, scene = np.max([np.ptp(mesh.bounds, axis=0) for mesh in meshes], 0) + 4, Scene()
        columns = 2 if len(meshes) <= 8 else 3
        for nth, mesh in enumerate(meshes):
            scene.add(mesh, (nth % columns * step[0], -(nth // columns) * step[1], 0))
        self._model(scene, {"floor": "behind"})
        shown = f"the first {len(meshes)} shown" * (len(meshes) < len(rows))
        self.head["report"] += filter(None, (counted(len(rows), "row"), shown, table.note))
        self._size(meshes[0].bounds)

    def _atlas(self) -> None:
        self.head["final"] = True
        if self.order.make == "atlas":
            made = atlas(**self.order.taken("atlas"))
            self._image(made.pages[0])
            pages = f"{counted(len(made.pages), 'page')} of {made.width} × {made.height} pixels"
            self.head["report"] += counted(len(made.chars), "character"), pages
            return
        scene, self.exact = self._made(self.order.design()), True
        self._model(scene, {"floor": "none"})
        self.head["report"].append(counted(len(scene), "model"))


@contextmanager
def table_of(order: Order) -> Iterator[Path]:
    if order.table_file:
        yield Path(order.uploads.find(order.table_file))
        return
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table.csv")).write_text(order.table, "utf-8")
        try:
            yield path
        except DesignError as error:
            raise DesignError(str(error).replace(repr(str(path)), "the table")) from None


def rows_of(path: Path, template: Template, order: Order) -> Table:
    chosen = order.packing
    table = read_table(path, template.fields, chosen.get("sheet"), chosen.get("encoding"))
    if len(table.rows) > MAX_ROWS:
        raise LimitError(f"the studio takes {MAX_ROWS:,} rows. Use `glyphcast batch` for more.")
    template.check(table.rows[0])
    return table
