# tools/stubs.py writes this file from the declarations. Do not edit it.
# ruff: noqa
# mypy: disable-error-code="override, misc"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false

"""Live text in any program that has an OpenGL 3.3 context."""

from collections.abc import Iterable
from collections.abc import Iterator
from collections.abc import Mapping
from collections.abc import Sequence
from glyphcast.core.color import Color
from glyphcast.extrusion.options import Bevel
from glyphcast.font.font import Font
from glyphcast.gl.batch import TextBatch as _TextBatch
from glyphcast.gl.context import headless as headless
from glyphcast.gl.handles import Label as _Label
from glyphcast.gl.handles import Labels as _Labels
from glyphcast.gl.labels.camera import pixel_matrix as pixel_matrix
from numpy.typing import ArrayLike
from os import PathLike
from typing import Any
from typing import Literal

__all__ = ["Label", "Labels", "TextBatch", "headless", "pixel_matrix"]
_ColorLike = str | Color | Sequence[float]
_FilePath = str | PathLike[str]

class Label(_Label):
    """One text in a `TextBatch`. Assign to its properties to change it.

    >>> label = batch.add("FPS 60", position=(10, 20))
    >>> label.text = "FPS 59"
    """
    def set(
        self,
        *,
        text: Any = None,
        position: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        size: float | Iterable[float] | None = None,
        color: _ColorLike | Sequence[_ColorLike] | ArrayLike | None = None,
        depth: float | Iterable[float] | None = None,
        billboard: bool | Iterable[bool] | None = None,
        screen_size: bool | Iterable[bool] | None = None,
        font: Font | _FilePath | None = None,
        font_index: int | None = 0,
        weight: float | None = None,
        italic: bool | None = None,
        instance: str | None = None,
        variations: Mapping[str, float] | None = ...,
        letter_spacing: float | None = 0.0,
        kerning: bool | None = True,
        features: Mapping[str, float] | None = ...,
        language: str | None = None,
        slant: float | None = 0.0,
        outline_offset: float | None = 0.0,
        stroke: float | None = 0.0,
        baseline_shift: float | None = 0.0,
        underline: bool | None = False,
        strike: bool | None = False,
        cap_height: float | None = None,
        ink_width: float | None = None,
        ink_height: float | None = None,
        anchor: Literal[
            "top-left",
            "top",
            "top-right",
            "left",
            "center",
            "right",
            "bottom-left",
            "bottom",
            "bottom-right",
        ]
        | None = None,
        align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
        line_spacing: float | None = 1.0,
        tab_size: float | None = 4.0,
        direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
        width: float | None = None,
        balance: bool | None = False,
        hyphenate: bool | None = False,
        fit: tuple[float, float] | None = None,
        fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
        missing: Literal["error", "box", "skip"] | None = "box",
        markup: bool | None = False,
        outline: float | None = 0.0,
        outline_color: _ColorLike | None = ...,
        glow: float | None = 0.0,
        glow_color: _ColorLike | None = ...,
        shadow: tuple[float, float] | None = None,
        shadow_blur: float | None = 0.0,
        shadow_color: _ColorLike | None = ...,
        bevel: Bevel | float | None = None,
        bevel_thickness: float | None = None,
        bevel_segments: int | None = 3,
        bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None = "round",
        quality: int | None = 32,
        flat_walls: bool | None = False,
    ) -> None:
        """Change any options. None puts a layout option back to its default.

        Args:
            position: Its place.
            transform: A 4x4 matrix that is applied first, about its anchor.
            size: The em.
            color: Its colour.
            depth: Along Z, for solids.
            billboard: Whether it faces the camera.
            screen_size: Whether its lengths are pixels, at any distance.
            font: A font file, or an installed family or face.
            font_index: Which face of a collection (.ttc) to open.
            weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
            italic: Use the family's italic. Left out, a file or a face keeps its own.
            instance: A named instance of a variable font, such as Bold.
            variations: A place on a variable font's axes.
            letter_spacing: Ems added between clusters, but not between joined letters.
            kerning: Use the font's kerning.
            features: OpenType features.
            language: Picks local forms, fallback fonts and hyphens.
            slant: Degrees by which the letters lean to the right.
            outline_offset: A length by which each outline moves outward; negative thins.
            stroke: The width of a line along the outline, for hollow letters or a single-line font.
            baseline_shift: A length by which the letters are raised.
            underline: Draw a line under the letters.
            strike: Draw a line through the letters.
            cap_height: Sets the size by the height of an H instead.
            ink_width: Scale the text, up or down, until its ink is this wide.
            ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
            anchor: The point of the block that lies at the origin.
            align: How lines sit in the block.
            line_spacing: A multiple of the font's line height.
            tab_size: Spaces from one tab stop to the next.
            direction: Of each paragraph; auto goes by its letters.
            width: Wrap lines, or columns, to this length.
            balance: Even out the lengths of wrapped lines.
            hyphenate: Let wrapping divide words, by `language`.
            fit: Shrink the text until its block fits this.
            fallback: Fonts to try before the installed ones; `none` or () to try no other.
            missing: What to do about a character that no font has.
            markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
            outline: The width of a line round the letters.
            outline_color: The outline's colour.
            glow: How far a glow reaches beyond that.
            glow_color: The glow's colour.
            shadow: How far a shadow is moved, Y up.
            shadow_blur: How far its edge spreads.
            shadow_color: The shadow's colour.
            bevel: The bevel's width, inward from the outline.
            bevel_thickness: The bevel's height along Z, at most half the depth.
            bevel_segments: Facets to a quarter turn of the bevel, or its steps.
            bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
            quality: Points to a full turn of curve. Left out, large letters get more.
            flat_walls: Shade each facet of the walls flat.
        """

class Labels(_Labels):
    """Several labels. A property has a row for each, and takes one value for all or one each.

    >>> tags = batch.add_many(["one", "two"], position=[(0, 50), (0, 80)])
    >>> tags.color = ["red", "gold"]
    """
    def __iter__(self) -> Iterator[Label]: ...
    def set(
        self,
        *,
        text: Any = None,
        position: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        size: float | Iterable[float] | None = None,
        color: _ColorLike | Sequence[_ColorLike] | ArrayLike | None = None,
        depth: float | Iterable[float] | None = None,
        billboard: bool | Iterable[bool] | None = None,
        screen_size: bool | Iterable[bool] | None = None,
        font: Font | _FilePath | None = None,
        font_index: int | None = 0,
        weight: float | None = None,
        italic: bool | None = None,
        instance: str | None = None,
        variations: Mapping[str, float] | None = ...,
        letter_spacing: float | None = 0.0,
        kerning: bool | None = True,
        features: Mapping[str, float] | None = ...,
        language: str | None = None,
        slant: float | None = 0.0,
        outline_offset: float | None = 0.0,
        stroke: float | None = 0.0,
        baseline_shift: float | None = 0.0,
        underline: bool | None = False,
        strike: bool | None = False,
        cap_height: float | None = None,
        ink_width: float | None = None,
        ink_height: float | None = None,
        anchor: Literal[
            "top-left",
            "top",
            "top-right",
            "left",
            "center",
            "right",
            "bottom-left",
            "bottom",
            "bottom-right",
        ]
        | None = None,
        align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
        line_spacing: float | None = 1.0,
        tab_size: float | None = 4.0,
        direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
        width: float | None = None,
        balance: bool | None = False,
        hyphenate: bool | None = False,
        fit: tuple[float, float] | None = None,
        fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
        missing: Literal["error", "box", "skip"] | None = "box",
        markup: bool | None = False,
        outline: float | None = 0.0,
        outline_color: _ColorLike | None = ...,
        glow: float | None = 0.0,
        glow_color: _ColorLike | None = ...,
        shadow: tuple[float, float] | None = None,
        shadow_blur: float | None = 0.0,
        shadow_color: _ColorLike | None = ...,
        bevel: Bevel | float | None = None,
        bevel_thickness: float | None = None,
        bevel_segments: int | None = 3,
        bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None = "round",
        quality: int | None = 32,
        flat_walls: bool | None = False,
    ) -> None:
        """Change any options. None puts a layout option back to its default.

        Args:
            position: Its place.
            transform: A 4x4 matrix that is applied first, about its anchor.
            size: The em.
            color: Its colour.
            depth: Along Z, for solids.
            billboard: Whether it faces the camera.
            screen_size: Whether its lengths are pixels, at any distance.
            font: A font file, or an installed family or face.
            font_index: Which face of a collection (.ttc) to open.
            weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
            italic: Use the family's italic. Left out, a file or a face keeps its own.
            instance: A named instance of a variable font, such as Bold.
            variations: A place on a variable font's axes.
            letter_spacing: Ems added between clusters, but not between joined letters.
            kerning: Use the font's kerning.
            features: OpenType features.
            language: Picks local forms, fallback fonts and hyphens.
            slant: Degrees by which the letters lean to the right.
            outline_offset: A length by which each outline moves outward; negative thins.
            stroke: The width of a line along the outline, for hollow letters or a single-line font.
            baseline_shift: A length by which the letters are raised.
            underline: Draw a line under the letters.
            strike: Draw a line through the letters.
            cap_height: Sets the size by the height of an H instead.
            ink_width: Scale the text, up or down, until its ink is this wide.
            ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
            anchor: The point of the block that lies at the origin.
            align: How lines sit in the block.
            line_spacing: A multiple of the font's line height.
            tab_size: Spaces from one tab stop to the next.
            direction: Of each paragraph; auto goes by its letters.
            width: Wrap lines, or columns, to this length.
            balance: Even out the lengths of wrapped lines.
            hyphenate: Let wrapping divide words, by `language`.
            fit: Shrink the text until its block fits this.
            fallback: Fonts to try before the installed ones; `none` or () to try no other.
            missing: What to do about a character that no font has.
            markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
            outline: The width of a line round the letters.
            outline_color: The outline's colour.
            glow: How far a glow reaches beyond that.
            glow_color: The glow's colour.
            shadow: How far a shadow is moved, Y up.
            shadow_blur: How far its edge spreads.
            shadow_color: The shadow's colour.
            bevel: The bevel's width, inward from the outline.
            bevel_thickness: The bevel's height along Z, at most half the depth.
            bevel_segments: Facets to a quarter turn of the bevel, or its steps.
            bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
            quality: Points to a full turn of curve. Left out, large letters get more.
            flat_walls: Shade each facet of the walls flat.
        """

class TextBatch(_TextBatch):
    """Labels that are drawn in the current OpenGL context, whose state no call changes.

    `ctx` may be left out, or be the moderngl context that is current. Other keywords are the
    defaults of each label.

    `vertex` is GLSL that defines `vec3 move(vec3 position)`, and `fragment` GLSL that defines
    `vec4 paint(vec4 color)`. Values for their own uniforms go in `uniforms`.

    >>> batch = TextBatch(mode="msdf", color="white")
    >>> label = batch.add("FPS 60", position=(10, 20))
    >>> batch.draw()
    """
    def __init__(
        self,
        ctx: Any = None,
        mode: Literal["mesh", "lines", "bitmap", "msdf", "vector", "texture"] = "vector",
        *,
        vertex: str = "",
        fragment: str = "",
        depth_test: bool | None = None,
        depth_func: Literal["<=", ">="] | None = None,
        line_width: float = 1.0,
        debug: bool = False,
        atlas_bytes: int = ...,
        position: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        size: float | Iterable[float] | None = None,
        color: _ColorLike | Sequence[_ColorLike] | ArrayLike | None = None,
        depth: float | Iterable[float] | None = None,
        billboard: bool | Iterable[bool] | None = None,
        screen_size: bool | Iterable[bool] | None = None,
        font: Font | _FilePath | None = None,
        font_index: int | None = 0,
        weight: float | None = None,
        italic: bool | None = None,
        instance: str | None = None,
        variations: Mapping[str, float] | None = ...,
        letter_spacing: float | None = 0.0,
        kerning: bool | None = True,
        features: Mapping[str, float] | None = ...,
        language: str | None = None,
        slant: float | None = 0.0,
        outline_offset: float | None = 0.0,
        stroke: float | None = 0.0,
        baseline_shift: float | None = 0.0,
        underline: bool | None = False,
        strike: bool | None = False,
        cap_height: float | None = None,
        ink_width: float | None = None,
        ink_height: float | None = None,
        anchor: Literal[
            "top-left",
            "top",
            "top-right",
            "left",
            "center",
            "right",
            "bottom-left",
            "bottom",
            "bottom-right",
        ]
        | None = None,
        align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
        line_spacing: float | None = 1.0,
        tab_size: float | None = 4.0,
        direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
        width: float | None = None,
        balance: bool | None = False,
        hyphenate: bool | None = False,
        fit: tuple[float, float] | None = None,
        fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
        missing: Literal["error", "box", "skip"] | None = "box",
        markup: bool | None = False,
        outline: float | None = 0.0,
        outline_color: _ColorLike | None = ...,
        glow: float | None = 0.0,
        glow_color: _ColorLike | None = ...,
        shadow: tuple[float, float] | None = None,
        shadow_blur: float | None = 0.0,
        shadow_color: _ColorLike | None = ...,
        bevel: Bevel | float | None = None,
        bevel_thickness: float | None = None,
        bevel_segments: int | None = 3,
        bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None = "round",
        quality: int | None = 32,
        flat_walls: bool | None = False,
    ) -> None:
        """Args:
        position: Its place.
        transform: A 4x4 matrix that is applied first, about its anchor.
        size: The em.
        color: Its colour.
        depth: Along Z, for solids.
        billboard: Whether it faces the camera.
        screen_size: Whether its lengths are pixels, at any distance.
        font: A font file, or an installed family or face.
        font_index: Which face of a collection (.ttc) to open.
        weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
        italic: Use the family's italic. Left out, a file or a face keeps its own.
        instance: A named instance of a variable font, such as Bold.
        variations: A place on a variable font's axes.
        letter_spacing: Ems added between clusters, but not between joined letters.
        kerning: Use the font's kerning.
        features: OpenType features.
        language: Picks local forms, fallback fonts and hyphens.
        slant: Degrees by which the letters lean to the right.
        outline_offset: A length by which each outline moves outward; negative thins.
        stroke: The width of a line along the outline, for hollow letters or a single-line font.
        baseline_shift: A length by which the letters are raised.
        underline: Draw a line under the letters.
        strike: Draw a line through the letters.
        cap_height: Sets the size by the height of an H instead.
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        outline: The width of a line round the letters.
        outline_color: The outline's colour.
        glow: How far a glow reaches beyond that.
        glow_color: The glow's colour.
        shadow: How far a shadow is moved, Y up.
        shadow_blur: How far its edge spreads.
        shadow_color: The shadow's colour.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        flat_walls: Shade each facet of the walls flat.
        """
    def add(
        self,
        text: Any = "",
        *,
        position: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        size: float | Iterable[float] | None = None,
        color: _ColorLike | Sequence[_ColorLike] | ArrayLike | None = None,
        depth: float | Iterable[float] | None = None,
        billboard: bool | Iterable[bool] | None = None,
        screen_size: bool | Iterable[bool] | None = None,
        font: Font | _FilePath | None = None,
        font_index: int | None = 0,
        weight: float | None = None,
        italic: bool | None = None,
        instance: str | None = None,
        variations: Mapping[str, float] | None = ...,
        letter_spacing: float | None = 0.0,
        kerning: bool | None = True,
        features: Mapping[str, float] | None = ...,
        language: str | None = None,
        slant: float | None = 0.0,
        outline_offset: float | None = 0.0,
        stroke: float | None = 0.0,
        baseline_shift: float | None = 0.0,
        underline: bool | None = False,
        strike: bool | None = False,
        cap_height: float | None = None,
        ink_width: float | None = None,
        ink_height: float | None = None,
        anchor: Literal[
            "top-left",
            "top",
            "top-right",
            "left",
            "center",
            "right",
            "bottom-left",
            "bottom",
            "bottom-right",
        ]
        | None = None,
        align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
        line_spacing: float | None = 1.0,
        tab_size: float | None = 4.0,
        direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
        width: float | None = None,
        balance: bool | None = False,
        hyphenate: bool | None = False,
        fit: tuple[float, float] | None = None,
        fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
        missing: Literal["error", "box", "skip"] | None = "box",
        markup: bool | None = False,
        outline: float | None = 0.0,
        outline_color: _ColorLike | None = ...,
        glow: float | None = 0.0,
        glow_color: _ColorLike | None = ...,
        shadow: tuple[float, float] | None = None,
        shadow_blur: float | None = 0.0,
        shadow_color: _ColorLike | None = ...,
        bevel: Bevel | float | None = None,
        bevel_thickness: float | None = None,
        bevel_segments: int | None = 3,
        bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None = "round",
        quality: int | None = 32,
        flat_walls: bool | None = False,
    ) -> Label:
        """Add a label that shows a str, Spans or a Layout, and return it.

        Args:
            position: Its place.
            transform: A 4x4 matrix that is applied first, about its anchor.
            size: The em.
            color: Its colour.
            depth: Along Z, for solids.
            billboard: Whether it faces the camera.
            screen_size: Whether its lengths are pixels, at any distance.
            font: A font file, or an installed family or face.
            font_index: Which face of a collection (.ttc) to open.
            weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
            italic: Use the family's italic. Left out, a file or a face keeps its own.
            instance: A named instance of a variable font, such as Bold.
            variations: A place on a variable font's axes.
            letter_spacing: Ems added between clusters, but not between joined letters.
            kerning: Use the font's kerning.
            features: OpenType features.
            language: Picks local forms, fallback fonts and hyphens.
            slant: Degrees by which the letters lean to the right.
            outline_offset: A length by which each outline moves outward; negative thins.
            stroke: The width of a line along the outline, for hollow letters or a single-line font.
            baseline_shift: A length by which the letters are raised.
            underline: Draw a line under the letters.
            strike: Draw a line through the letters.
            cap_height: Sets the size by the height of an H instead.
            ink_width: Scale the text, up or down, until its ink is this wide.
            ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
            anchor: The point of the block that lies at the origin.
            align: How lines sit in the block.
            line_spacing: A multiple of the font's line height.
            tab_size: Spaces from one tab stop to the next.
            direction: Of each paragraph; auto goes by its letters.
            width: Wrap lines, or columns, to this length.
            balance: Even out the lengths of wrapped lines.
            hyphenate: Let wrapping divide words, by `language`.
            fit: Shrink the text until its block fits this.
            fallback: Fonts to try before the installed ones; `none` or () to try no other.
            missing: What to do about a character that no font has.
            markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
            outline: The width of a line round the letters.
            outline_color: The outline's colour.
            glow: How far a glow reaches beyond that.
            glow_color: The glow's colour.
            shadow: How far a shadow is moved, Y up.
            shadow_blur: How far its edge spreads.
            shadow_color: The shadow's colour.
            bevel: The bevel's width, inward from the outline.
            bevel_thickness: The bevel's height along Z, at most half the depth.
            bevel_segments: Facets to a quarter turn of the bevel, or its steps.
            bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
            quality: Points to a full turn of curve. Left out, large letters get more.
            flat_walls: Shade each facet of the walls flat.
        """
    def add_many(
        self,
        texts: Iterable[Any],
        *,
        position: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        size: float | Iterable[float] | None = None,
        color: _ColorLike | Sequence[_ColorLike] | ArrayLike | None = None,
        depth: float | Iterable[float] | None = None,
        billboard: bool | Iterable[bool] | None = None,
        screen_size: bool | Iterable[bool] | None = None,
        font: Font | _FilePath | None = None,
        font_index: int | None = 0,
        weight: float | None = None,
        italic: bool | None = None,
        instance: str | None = None,
        variations: Mapping[str, float] | None = ...,
        letter_spacing: float | None = 0.0,
        kerning: bool | None = True,
        features: Mapping[str, float] | None = ...,
        language: str | None = None,
        slant: float | None = 0.0,
        outline_offset: float | None = 0.0,
        stroke: float | None = 0.0,
        baseline_shift: float | None = 0.0,
        underline: bool | None = False,
        strike: bool | None = False,
        cap_height: float | None = None,
        ink_width: float | None = None,
        ink_height: float | None = None,
        anchor: Literal[
            "top-left",
            "top",
            "top-right",
            "left",
            "center",
            "right",
            "bottom-left",
            "bottom",
            "bottom-right",
        ]
        | None = None,
        align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
        line_spacing: float | None = 1.0,
        tab_size: float | None = 4.0,
        direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
        width: float | None = None,
        balance: bool | None = False,
        hyphenate: bool | None = False,
        fit: tuple[float, float] | None = None,
        fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
        missing: Literal["error", "box", "skip"] | None = "box",
        markup: bool | None = False,
        outline: float | None = 0.0,
        outline_color: _ColorLike | None = ...,
        glow: float | None = 0.0,
        glow_color: _ColorLike | None = ...,
        shadow: tuple[float, float] | None = None,
        shadow_blur: float | None = 0.0,
        shadow_color: _ColorLike | None = ...,
        bevel: Bevel | float | None = None,
        bevel_thickness: float | None = None,
        bevel_segments: int | None = 3,
        bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None = "round",
        quality: int | None = 32,
        flat_walls: bool | None = False,
    ) -> Labels:
        """Add a label for each text. A property takes one value for all, or one for each.

        Args:
            position: Its place.
            transform: A 4x4 matrix that is applied first, about its anchor.
            size: The em.
            color: Its colour.
            depth: Along Z, for solids.
            billboard: Whether it faces the camera.
            screen_size: Whether its lengths are pixels, at any distance.
            font: A font file, or an installed family or face.
            font_index: Which face of a collection (.ttc) to open.
            weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
            italic: Use the family's italic. Left out, a file or a face keeps its own.
            instance: A named instance of a variable font, such as Bold.
            variations: A place on a variable font's axes.
            letter_spacing: Ems added between clusters, but not between joined letters.
            kerning: Use the font's kerning.
            features: OpenType features.
            language: Picks local forms, fallback fonts and hyphens.
            slant: Degrees by which the letters lean to the right.
            outline_offset: A length by which each outline moves outward; negative thins.
            stroke: The width of a line along the outline, for hollow letters or a single-line font.
            baseline_shift: A length by which the letters are raised.
            underline: Draw a line under the letters.
            strike: Draw a line through the letters.
            cap_height: Sets the size by the height of an H instead.
            ink_width: Scale the text, up or down, until its ink is this wide.
            ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
            anchor: The point of the block that lies at the origin.
            align: How lines sit in the block.
            line_spacing: A multiple of the font's line height.
            tab_size: Spaces from one tab stop to the next.
            direction: Of each paragraph; auto goes by its letters.
            width: Wrap lines, or columns, to this length.
            balance: Even out the lengths of wrapped lines.
            hyphenate: Let wrapping divide words, by `language`.
            fit: Shrink the text until its block fits this.
            fallback: Fonts to try before the installed ones; `none` or () to try no other.
            missing: What to do about a character that no font has.
            markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
            outline: The width of a line round the letters.
            outline_color: The outline's colour.
            glow: How far a glow reaches beyond that.
            glow_color: The glow's colour.
            shadow: How far a shadow is moved, Y up.
            shadow_blur: How far its edge spreads.
            shadow_color: The shadow's colour.
            bevel: The bevel's width, inward from the outline.
            bevel_thickness: The bevel's height along Z, at most half the depth.
            bevel_segments: Facets to a quarter turn of the bevel, or its steps.
            bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
            quality: Points to a full turn of curve. Left out, large letters get more.
            flat_walls: Shade each facet of the walls flat.
        """
