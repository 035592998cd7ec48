"""What the page shows of an order: a model or a picture, and a report."""

import io
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.errors import DesignError, GlyphcastError, LimitError, OutputError
from glyphcast.core.options import all_declared
from glyphcast.extrusion.extrude import outline
from glyphcast.font.options import FontOptions, chosen_font
from glyphcast.io import png
from glyphcast.io.formats import FORMATS, in_millimetres
from glyphcast.jobs.design import Design
from glyphcast.jobs.outcome import left_out_lines, remark_lines
from glyphcast.jobs.render import render
from glyphcast.jobs.report import counted, fonts_note
from glyphcast.jobs.results import warnings_of
from glyphcast.jobs.rows import Template
from glyphcast.jobs.table import Table, read_table
from glyphcast.mesh.scene import Scene
from glyphcast.printing.piece import Piece
from glyphcast.printing.product import product
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.motion.bodies import BodyOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.packet import Packet
from glyphcast.rendering.stage import Stage
from glyphcast.shape.shape import Shape
from glyphcast.studio.order import MAX_ROWS, Order
from glyphcast.text.engine import TextOptions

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
        if order.tab.is_live:
            self._text()
        elif order.tab.takes_table:
            self._batch()
        else:
            self._result()
        if exact:
            self.head["warnings"] += (f"{note}." for note in order.design_to_save().idle_notes())
        has_font = "variations" in order.maker.options
        font = chosen_font(FontOptions.among(order.options if has_font else {}))
        self.head["axes"] = [
            axis._asdict() | {"value": font.variations[tag]} for tag, axis in font.axes.items()
        ]

    def _model(
        self, subject: Any, options: dict[str, Any], is_picture: bool = False
    ) -> Scene | None:
        options = {k: v for k, v in options.items() if k != "animate"} | self.view
        if not self.exact:
            options.pop("animate", None)
        drawn = render(subject, **Design("render", **options).effective_options())
        self._layouts = drawn.layouts
        self.head["picture"] = self.packet.picture(drawn.show, drawn.animated)
        has_background = is_picture or "background" in options or "look" in options
        self.head["background"] = drawn.options.background.hex if has_background else None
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
        """Show plain lettering, in the scenery that a picture of it would have."""
        order, scenery = self.order, self.order.taken("render") | {"raytrace": False}
        is_flat = scenery.get("mode", "mesh") != "mesh"
        is_picture = order.maker.uses_opengl
        if is_picture:
            self.view.pop("color", None)
        elif is_flat:
            warning = "a flat mode is for pictures. This format holds the solid."
            self.head["warnings"].append(warning)
        if is_picture or is_flat:
            design = order.design("render")
            text = design.text
            is_quick = text is not None and not (is_flat or self.exact)
            scene = self._model(text, scenery | ({"letters": True} if is_quick else {}), is_picture)
            layouts = self._layouts
        else:
            design = order.design("mesh")
            if not self.exact or AnimationOptions.among(self.view).by_letter:
                design = design.replaced(letters=True)
            text, solid = design.text, design.result()
            layouts = solid.layouts
            surroundings = {name: value for name, value in scenery.items() if name in _SCENERY}
            scene = self._model(solid.scene(), surroundings)
        self.head["final"] |= scene is None and "animate" not in self.view
        if not scene:
            self.head["report"].append(fonts_note(layouts))
            return
        triangles = np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum()
        self._size(scene.bounds, counted(triangles, "triangle"), fonts_note(layouts))
        if self.exact and len(scene) == 1:
            self.head["report"].append(counted(scene.meshes[0].bodies, "piece"))
        prints = FORMATS[order.suffix].prints and order.options.get("units", "mm") == "mm"
        if self.exact and prints and layouts and len(layouts[0].glyph_ids) <= _CHECKED:
            lettering = TextOptions.among(design.effective_options()).keywords
            piece = _bare_letters(text, **lettering)
            self.head["warnings"] += (finding.message for finding in piece.report())

    def _result(self) -> None:
        """Show what any product makes, by what its result offers."""
        result, suffix = self.order.design().result(), self.order.suffix
        is_flat = FORMATS[suffix].takes in ("pixels", "drawing")
        if hasattr(result, "pages"):
            self._image(result.pages[0])
        elif is_flat and hasattr(result, "picture"):
            self._image(result.picture().pixels)
        elif is_flat and isinstance(result, Piece) and not _has_solid(result):
            self._model(result.letters(), {})
        elif hasattr(result, "mesh"):
            self._piece(result)
            return
        else:
            self.exact = True
            self._model(result, {"floor": "none"})
        self.head["final"] = True
        self.head["report"].append(result.summary(suffix))

    def _piece(self, piece: Any) -> None:
        self._model(piece, {})
        mesh = piece.mesh()
        volume = f"{mesh.volume / 1000:.3g} cm³"
        fonts = fonts_note(getattr(piece, "layouts", ()))
        self._size(mesh.bounds, volume, counted(mesh.bodies, "piece"), fonts)
        if self.exact:
            self.head["warnings"] += warnings_of(piece, self.order.suffix)

    def _batch(self) -> None:
        template = Template(self.order.design(), resolve=self.order.uploads.find)
        with table_of(self.order) as path:
            table = rows_of(path, template, self.order)
        rows = table.rows
        meshes = []
        for row in rows[: _SHOWN_ROWS if self.exact else _SHOWN_ROWS // 2]:
            try:
                meshes.append(template.filled(row).result().mesh())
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


@product
def _bare_letters(text: str, lettering: TextOptions) -> Shape:
    """Return letters that lie on no plate, as a piece whose report can try its fixes."""
    shape: Shape = outline(lettering.lay_out(text))
    return shape


def _has_solid(piece: Piece) -> bool:
    try:
        piece.mesh()
    except OutputError:
        return False
    return True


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
