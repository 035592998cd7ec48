"""Any number of labels, drawn together."""

import sys
import time as clock
from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np

from glyphcast.atlases.sprite import Sprite, multiplied
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.core.kinds import Choice, Number, Switch, Whole, Words
from glyphcast.gl import enums as GL
from glyphcast.gl.api import current
from glyphcast.gl.handles import PIXEL, Label, Labels, label_for, listed
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.camera import pixel_matrix
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.glyph_cache import ItemKind
from glyphcast.gl.labels.items import sprite_item
from glyphcast.gl.labels.modes import FOREGROUND, MODE, MODES, PICTURE_MODE
from glyphcast.gl.labels.options import OTHER_SIZES, shows_label_keywords
from glyphcast.gl.labels.passes import Pass, Program, passes_for, text_program
from glyphcast.gl.labels.screen import USUAL_CLIP_SPACE, ClipSpace, Screen, screen_for
from glyphcast.gl.labels.table import LabelTable
from glyphcast.gl.labels.textures import RecordTexture
from glyphcast.gl.painter import Painter, depth_is_reversed, viewport_size
from glyphcast.shape.picture import Picture

_SIZES = {"size", *OTHER_SIZES}


class TextBatch:
    """Labels that are drawn in the current OpenGL context, whose state no call changes.

    `ctx` may be left out, or be the moderngl context that is current. Other keywords are the
    defaults of each label. With `declutter`, a label is hidden where it would overlap one of
    higher `priority`.

    `vertex` is GLSL that defines `vec3 move(vec3 position)`, and `fragment` GLSL that defines
    `vec4 paint(vec4 color)`. Values for their own uniforms go in `uniforms`.

    >>> batch = TextBatch(mode="msdf", color="white")
    >>> label = batch.add("FPS 60", position=(10, 20))
    >>> batch.draw()
    """

    @shows_label_keywords
    def __init__(
        self,
        ctx: Any = None,
        mode: Literal["mesh", "lines", "bitmap", "msdf", "vector", "texture"] = "vector",
        *,
        declutter: bool = False,
        vertex: str = "",
        fragment: str = "",
        depth_test: bool | None = None,
        depth_func: Literal["<=", ">="] | None = None,
        line_width: float = 1.0,
        debug: bool = False,
        atlas_bytes: int = 128 * 2**20,
        **defaults: Any,
    ) -> None:
        _check_context(ctx)
        self.mode = MODE.checked("mode", mode)
        self._mode = MODES[self.mode]
        self.depth_test = self._mode.is_solid if depth_test is None else depth_test
        self.line_width = Number(0.1, 100).checked("line_width", line_width)
        self.declutter: bool = Switch().checked("declutter", declutter)
        self.debug = debug
        self.uniforms: dict[str, Any] = {}
        self._hooks = (
            Words().checked("vertex", vertex or ""),
            Words().checked("fragment", fragment or ""),
        )
        self._defaults, self._started = defaults, clock.perf_counter()
        limit = Whole(2**16, 2**32).checked("atlas_bytes", atlas_bytes)
        self._table, self._painter = LabelTable(self._mode, limit), Painter()
        if depth_func is not None:
            depth_func = Choice("<=", ">=").checked("depth_func", depth_func)
        self._depth_func = depth_func
        self._table.add([], defaults)
        self._programs: dict[Any, Program] = {}
        self._blitted: tuple[DrawList, RecordTexture] | None = None
        self._painter.compile(self._program(self._table.draw_list, self._sorts))

    @shows_label_keywords
    def add(self, text: Any = "", **options: Any) -> Label:
        """Add a label that shows a str, Spans or a Layout, and return it."""
        label: Label = self.add_many([text], **options)[0]
        return label

    @shows_label_keywords
    def add_many(self, texts: Iterable[Any], **options: Any) -> Labels:
        """Add a label for each text. A property takes one value for all, or one for each."""
        defaults = self._defaults
        if options.keys() & _SIZES:  # Any of them replaces the batch's default for all.
            defaults = defaults | dict.fromkeys(_SIZES)
        numbers = self._table.add(listed(texts), defaults | options, own_names=options)
        return Labels(self._table, numbers, self._table.serials[numbers])

    def remove(self, labels: Label | Labels) -> None:
        """Remove one label of this batch, or several."""
        if getattr(labels, "table", None) is not self._table:
            raise GlyphcastError("give a Label, or Labels, of this batch.")
        labels.remove()

    def clear(self) -> None:
        """Remove every label."""
        self._table.remove(self._table.serials.nonzero()[0])

    def pick(self, x: float, y: float) -> Label | None:
        """Return the label that was last drawn on top at this pixel, or None.

        Pixels count from the viewport's bottom left corner. A label takes up its panel, or with
        none the block of its text, so a gap between letters is part of it.
        """
        table = self._table
        number = table.last_frame.pick(PIXEL.checked("x", x), PIXEL.checked("y", y), table.serials)
        return None if number is None else label_for(table, number, table.serials.item(number))

    def __len__(self) -> int:
        return len(self._table)

    @property
    def draw_calls(self) -> int:
        """The number of draw calls in the last frame."""
        return self._painter.draw_calls

    @property
    def uploaded_bytes(self) -> int:
        """The number of bytes that were sent to the GPU in the last frame."""
        return self._painter.uploaded

    def update(self, matrix: Any = None) -> None:
        """Lay out and upload what has changed, without drawing. `draw` does this too."""
        self._lay_out(matrix)
        self._painter.upload(self._passes())

    def draw(self, matrix: Any = None, time: float | None = None) -> None:
        """Draw into the bound framebuffer, within its viewport and scissor.

        clip = matrix @ (x, y, z, 1). With no matrix, positions are pixels of the viewport.
        `time` is what hooks see; by default, the seconds since the batch was made.
        """
        screen = self._lay_out(matrix)
        self._table.start_frame(screen, bool(self.declutter), bool(self.depth_test))
        passes = self._passes()
        own = {"u_line_width": self.line_width}
        own["time"] = clock.perf_counter() - self._started if time is None else time
        uniforms = self.uniforms | screen.uniforms() | own
        self._painter.paint(passes, uniforms, screen.reversed_depth, own_matrix=matrix is None)

    @property
    def _sorts(self) -> bool:
        """Flat labels with depth have soft edges, so they are blended from far to near."""
        return bool(self.depth_test) and not self._mode.is_solid

    def _lay_out(self, matrix: Any) -> Screen:
        """Bring the labels up to date for this matrix, and return its screen."""
        table, screen = self._table, self._screen(matrix)
        if table.guides and not self.debug:
            self._painter.forget(*table.guides.planes.values())
        table.show_guides(bool(self.debug))
        table.update(screen, self._sorts)
        return screen

    def _passes(self) -> list[Pass]:
        table = self._table
        sieves = table.translucent if self._mode.is_solid else self._sorts
        shader = self._program(table.draw_list, sieves)
        passes = passes_for(
            table.draw_list,
            shader,
            table.texture,
            bool(self.depth_test),
            sieves or bool(self._hooks[1]),
        )
        if table.guides:
            shader = self._program(table.guides, False)
            passes += passes_for(table.guides, shader, table.texture, False, False)
        return passes

    def _screen(self, matrix: Any) -> Screen:
        size = viewport_size()
        reversed_depth = self._depth_func == ">=" if self._depth_func else depth_is_reversed()
        if matrix is not None:
            return screen_for(matrix, size, reversed_depth, _clip_space())
        matrix = pixel_matrix(*size)
        if reversed_depth:
            matrix[2] *= -1
        return screen_for(matrix, size, reversed_depth, USUAL_CLIP_SPACE)

    def _program(self, draw_list: DrawList, sieves: bool) -> Program:
        own = draw_list is self._table.draw_list
        if (key := (draw_list.mode, draw_list.features, own, sieves)) not in self._programs:
            defines: dict[str, Any] = {"SIEVES": 1} if sieves else {}
            hooks = self._hooks if own else ("", "")  # Guides and pictures have none.
            self._programs[key] = text_program(draw_list, *hooks, **defines)
        return self._programs[key]

    def blit(self, picture: Picture, x: int = 0, y: int = 0) -> None:
        """Blend a picture's pixels one for one, its bottom left corner at this pixel, at once."""
        if not isinstance(picture, Picture):
            raise OptionError("give a Picture, such as gc.rasterize makes.")
        if not self._blitted:
            self._blitted = DrawList(PICTURE_MODE, 2**29), RecordTexture(rows.TEXELS)
        draw_list, table = self._blitted
        table.write(0, rows.blank())
        table.write(0, rows.column("position", (x, y), 1), rows.POSITION)
        sprite = Sprite(multiplied(picture.pixels), 0, len(picture.pixels))
        draw_list.put_items(0, [sprite_item(ItemKind.PICTURE, sprite, 1)], [FOREGROUND])
        draw_list.settle(np.ones(1, np.intp))
        passes = passes_for(draw_list, self._program(draw_list, False), table, False, False)
        self._painter.paint(passes, self._screen(None).uniforms(), own_matrix=True)

    def release(self) -> None:
        """Free its programs and textures. Drawing again would make them anew."""
        self._painter.release()

    def __repr__(self) -> str:
        return f"<TextBatch of {len(self):,} labels in mode {self.mode}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def _clip_space() -> ClipSpace:
    """Return the clip control of the current context."""
    gl = current()
    if "clip_control" not in gl.features:
        return USUAL_CLIP_SPACE
    return ClipSpace(
        y_is_down=gl.integer(GL.CLIP_ORIGIN) != GL.LOWER_LEFT,
        z_is_from_zero=gl.integer(GL.CLIP_DEPTH_MODE) != GL.NEGATIVE_ONE_TO_ONE,
    )


def _check_context(ctx: Any) -> None:
    moderngl = sys.modules.get("moderngl")  # whoever has such a context has imported it
    if ctx is not None and not (moderngl and isinstance(ctx, moderngl.Context)):
        raise OptionError(
            f"give a moderngl context, not {type(ctx).__name__}. With any other library, give "
            'none: TextBatch(mode="vector") uses the context that is current.'
        )
