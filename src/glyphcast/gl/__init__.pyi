# tools/stubs.py writes this file from the declarations. Do not edit it.
# ruff: noqa
# mypy: disable-error-code="override, misc"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false

"""Live text in any program that has an OpenGL 3.3 context."""

from collections.abc import Iterable
from collections.abc import Iterator
from collections.abc import Mapping
from collections.abc import Sequence
from glyphcast.core.arrays import Bools
from glyphcast.core.arrays import Ints
from glyphcast.core.color import Color
from glyphcast.extrusion.options import Bevel
from glyphcast.font.font import Font
from glyphcast.gl.batch import TextBatch as _TextBatch
from glyphcast.gl.context import headless as headless
from glyphcast.gl.handles import Label as _Label
from glyphcast.gl.handles import Labels as _Labels
from glyphcast.gl.labels.camera import pixel_matrix as pixel_matrix
from numpy.typing import ArrayLike
from numpy.typing import NDArray
from os import PathLike
from typing import Any
from typing import Literal
from typing import overload
import numpy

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
        background: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None = None,
        padding: ArrayLike | None = None,
        radius: float | Iterable[float] | None = None,
        offset: ArrayLike | None = None,
        rotation: float | Iterable[float] | None = None,
        visible: bool | Iterable[bool] | None = None,
        clip: ArrayLike | Sequence[ArrayLike | None] | None = None,
        priority: float | Iterable[float] | None = None,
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
        max_lines: int | None = None,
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
        """Change any options. None puts most back to their defaults.

        Args:
            position: Its place.
            transform: A 4x4 matrix that is applied first, about its anchor.
            size: The em.
            color: Its colour.
            depth: Along Z, for solids.
            billboard: Whether it faces the camera.
            screen_size: Whether its lengths are pixels, at any distance.
            background: The colour of a panel behind it.
            padding: From its text to its panel's edge: a length, or x and y.
            radius: Of its panel's corners.
            offset: Pixels by which it is moved on the screen: x, and y upward.
            rotation: Degrees anticlockwise, about its anchor.
            visible: Whether it is drawn.
            clip: The pixels that it may draw in: left, bottom, right and top.
            priority: The higher stays when a batch declutters.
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
            max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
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
    @property
    def position(self) -> NDArray[Any]:
        """Its place."""
    @position.setter
    def position(self, value: ArrayLike | None) -> None: ...
    @property
    def transform(self) -> NDArray[Any]:
        """A 4x4 matrix that is applied first, about its anchor."""
    @transform.setter
    def transform(self, value: ArrayLike | None) -> None: ...
    @property
    def size(self) -> float:
        """The em."""
    @size.setter
    def size(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def color(self) -> NDArray[Any]:
        """Its colour."""
    @color.setter
    def color(self, value: _ColorLike | Sequence[_ColorLike] | ArrayLike | None) -> None: ...
    @property
    def depth(self) -> float:
        """Along Z, for solids."""
    @depth.setter
    def depth(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def billboard(self) -> bool:
        """Whether it faces the camera."""
    @billboard.setter
    def billboard(self, value: bool | Iterable[bool] | None) -> None: ...
    @property
    def screen_size(self) -> bool:
        """Whether its lengths are pixels, at any distance."""
    @screen_size.setter
    def screen_size(self, value: bool | Iterable[bool] | None) -> None: ...
    @property
    def background(self) -> NDArray[Any] | None:
        """The colour of a panel behind it."""
    @background.setter
    def background(
        self, value: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None
    ) -> None: ...
    @property
    def padding(self) -> NDArray[Any]:
        """From its text to its panel's edge: a length, or x and y."""
    @padding.setter
    def padding(self, value: ArrayLike | None) -> None: ...
    @property
    def radius(self) -> float:
        """Of its panel's corners."""
    @radius.setter
    def radius(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def offset(self) -> NDArray[Any]:
        """Pixels by which it is moved on the screen: x, and y upward."""
    @offset.setter
    def offset(self, value: ArrayLike | None) -> None: ...
    @property
    def rotation(self) -> float:
        """Degrees anticlockwise, about its anchor."""
    @rotation.setter
    def rotation(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def visible(self) -> bool:
        """Whether it is drawn."""
    @visible.setter
    def visible(self, value: bool | Iterable[bool] | None) -> None: ...
    @property
    def clip(self) -> NDArray[Any] | None:
        """The pixels that it may draw in: left, bottom, right and top."""
    @clip.setter
    def clip(self, value: ArrayLike | Sequence[ArrayLike | None] | None) -> None: ...
    @property
    def priority(self) -> float:
        """The higher stays when a batch declutters."""
    @priority.setter
    def priority(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def font(self) -> Font | _FilePath | None:
        """A font file, or an installed family or face."""
    @font.setter
    def font(self, value: Font | _FilePath | None) -> None: ...
    @property
    def font_index(self) -> int:
        """Which face of a collection (.ttc) to open."""
    @font_index.setter
    def font_index(self, value: int | None) -> None: ...
    @property
    def weight(self) -> float | None:
        """400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own."""
    @weight.setter
    def weight(self, value: float | None) -> None: ...
    @property
    def italic(self) -> bool | None:
        """Use the family's italic. Left out, a file or a face keeps its own."""
    @italic.setter
    def italic(self, value: bool | None) -> None: ...
    @property
    def instance(self) -> str | None:
        """A named instance of a variable font, such as Bold."""
    @instance.setter
    def instance(self, value: str | None) -> None: ...
    @property
    def variations(self) -> Mapping[str, float]:
        """A place on a variable font's axes."""
    @variations.setter
    def variations(self, value: Mapping[str, float] | None) -> None: ...
    @property
    def letter_spacing(self) -> float:
        """Ems added between clusters, but not between joined letters."""
    @letter_spacing.setter
    def letter_spacing(self, value: float | None) -> None: ...
    @property
    def kerning(self) -> bool:
        """Use the font's kerning."""
    @kerning.setter
    def kerning(self, value: bool | None) -> None: ...
    @property
    def features(self) -> Mapping[str, float]:
        """OpenType features."""
    @features.setter
    def features(self, value: Mapping[str, float] | None) -> None: ...
    @property
    def language(self) -> str | None:
        """Picks local forms, fallback fonts and hyphens."""
    @language.setter
    def language(self, value: str | None) -> None: ...
    @property
    def slant(self) -> float:
        """Degrees by which the letters lean to the right."""
    @slant.setter
    def slant(self, value: float | None) -> None: ...
    @property
    def outline_offset(self) -> float:
        """A length by which each outline moves outward; negative thins."""
    @outline_offset.setter
    def outline_offset(self, value: float | None) -> None: ...
    @property
    def stroke(self) -> float:
        """The width of a line along the outline, for hollow letters or a single-line font."""
    @stroke.setter
    def stroke(self, value: float | None) -> None: ...
    @property
    def baseline_shift(self) -> float:
        """A length by which the letters are raised."""
    @baseline_shift.setter
    def baseline_shift(self, value: float | None) -> None: ...
    @property
    def underline(self) -> bool:
        """Draw a line under the letters."""
    @underline.setter
    def underline(self, value: bool | None) -> None: ...
    @property
    def strike(self) -> bool:
        """Draw a line through the letters."""
    @strike.setter
    def strike(self, value: bool | None) -> None: ...
    @property
    def cap_height(self) -> float | None:
        """Sets the size by the height of an H instead."""
    @cap_height.setter
    def cap_height(self, value: float | None) -> None: ...
    @property
    def ink_width(self) -> float | None:
        """Scale the text, up or down, until its ink is this wide."""
    @ink_width.setter
    def ink_width(self, value: float | None) -> None: ...
    @property
    def ink_height(self) -> float | None:
        """Scale the text until its ink is this high. With ink_width, it fits both."""
    @ink_height.setter
    def ink_height(self, value: float | None) -> None: ...
    @property
    def anchor(
        self,
    ) -> (
        Literal[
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
        | None
    ):
        """The point of the block that lies at the origin."""
    @anchor.setter
    def anchor(
        self,
        value: Literal[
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
        | None,
    ) -> None: ...
    @property
    def align(self) -> Literal["start", "end", "left", "center", "right", "justify"]:
        """How lines sit in the block."""
    @align.setter
    def align(
        self, value: Literal["start", "end", "left", "center", "right", "justify"] | None
    ) -> None: ...
    @property
    def line_spacing(self) -> float:
        """A multiple of the font's line height."""
    @line_spacing.setter
    def line_spacing(self, value: float | None) -> None: ...
    @property
    def tab_size(self) -> float:
        """Spaces from one tab stop to the next."""
    @tab_size.setter
    def tab_size(self, value: float | None) -> None: ...
    @property
    def direction(self) -> Literal["auto", "ltr", "rtl", "ttb"]:
        """Of each paragraph; auto goes by its letters."""
    @direction.setter
    def direction(self, value: Literal["auto", "ltr", "rtl", "ttb"] | None) -> None: ...
    @property
    def width(self) -> float | None:
        """Wrap lines, or columns, to this length."""
    @width.setter
    def width(self, value: float | None) -> None: ...
    @property
    def balance(self) -> bool:
        """Even out the lengths of wrapped lines."""
    @balance.setter
    def balance(self, value: bool | None) -> None: ...
    @property
    def hyphenate(self) -> bool:
        """Let wrapping divide words, by `language`."""
    @hyphenate.setter
    def hyphenate(self, value: bool | None) -> None: ...
    @property
    def max_lines(self) -> int | None:
        """Keep only this many lines, and end with an ellipsis if text is cut."""
    @max_lines.setter
    def max_lines(self, value: int | None) -> None: ...
    @property
    def fit(self) -> tuple[float, float] | None:
        """Shrink the text until its block fits this."""
    @fit.setter
    def fit(self, value: tuple[float, float] | None) -> None: ...
    @property
    def fallback(self) -> Sequence[Font | _FilePath] | Font | _FilePath | None:
        """Fonts to try before the installed ones; `none` or () to try no other."""
    @fallback.setter
    def fallback(self, value: Sequence[Font | _FilePath] | Font | _FilePath | None) -> None: ...
    @property
    def missing(self) -> Literal["error", "box", "skip"]:
        """What to do about a character that no font has."""
    @missing.setter
    def missing(self, value: Literal["error", "box", "skip"] | None) -> None: ...
    @property
    def markup(self) -> bool:
        """Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>."""
    @markup.setter
    def markup(self, value: bool | None) -> None: ...
    @property
    def outline(self) -> float:
        """The width of a line round the letters."""
    @outline.setter
    def outline(self, value: float | None) -> None: ...
    @property
    def outline_color(self) -> _ColorLike:
        """The outline's colour."""
    @outline_color.setter
    def outline_color(self, value: _ColorLike | None) -> None: ...
    @property
    def glow(self) -> float:
        """How far a glow reaches beyond that."""
    @glow.setter
    def glow(self, value: float | None) -> None: ...
    @property
    def glow_color(self) -> _ColorLike:
        """The glow's colour."""
    @glow_color.setter
    def glow_color(self, value: _ColorLike | None) -> None: ...
    @property
    def shadow(self) -> tuple[float, float] | None:
        """How far a shadow is moved, Y up."""
    @shadow.setter
    def shadow(self, value: tuple[float, float] | None) -> None: ...
    @property
    def shadow_blur(self) -> float:
        """How far its edge spreads."""
    @shadow_blur.setter
    def shadow_blur(self, value: float | None) -> None: ...
    @property
    def shadow_color(self) -> _ColorLike:
        """The shadow's colour."""
    @shadow_color.setter
    def shadow_color(self, value: _ColorLike | None) -> None: ...
    @property
    def bevel(self) -> Bevel | float | None:
        """The bevel's width, inward from the outline."""
    @bevel.setter
    def bevel(self, value: Bevel | float | None) -> None: ...
    @property
    def bevel_thickness(self) -> float | None:
        """The bevel's height along Z, at most half the depth."""
    @bevel_thickness.setter
    def bevel_thickness(self, value: float | None) -> None: ...
    @property
    def bevel_segments(self) -> int:
        """Facets to a quarter turn of the bevel, or its steps."""
    @bevel_segments.setter
    def bevel_segments(self, value: int | None) -> None: ...
    @property
    def bevel_profile(
        self,
    ) -> (
        Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
    ):
        """The bevel's section, by name or as points. A chisel rises to the ridge of every stem."""
    @bevel_profile.setter
    def bevel_profile(
        self,
        value: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None,
    ) -> None: ...
    @property
    def quality(self) -> int:
        """Points to a full turn of curve. Left out, large letters get more."""
    @quality.setter
    def quality(self, value: int | None) -> None: ...
    @property
    def flat_walls(self) -> bool:
        """Shade each facet of the walls flat."""
    @flat_walls.setter
    def flat_walls(self, value: bool | None) -> None: ...

class Labels(_Labels):
    """Several labels. A property has a row for each, and takes one value for all or one each.

    >>> tags = batch.add_many(["one", "two"], position=[(0, 50), (0, 80)])
    >>> tags.color = ["red", "gold"]
    """
    @overload
    def __getitem__(self, index: int | numpy.integer[Any]) -> Label:
        """Return a Label, or Labels for a slice, a mask or an array of indices."""
    @overload
    def __getitem__(self, index: slice | Sequence[int] | Ints | Bools) -> Labels:
        """Return a Label, or Labels for a slice, a mask or an array of indices."""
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
        background: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None = None,
        padding: ArrayLike | None = None,
        radius: float | Iterable[float] | None = None,
        offset: ArrayLike | None = None,
        rotation: float | Iterable[float] | None = None,
        visible: bool | Iterable[bool] | None = None,
        clip: ArrayLike | Sequence[ArrayLike | None] | None = None,
        priority: float | Iterable[float] | None = None,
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
        max_lines: int | None = None,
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
        """Change any options. None puts most back to their defaults.

        Args:
            position: Its place.
            transform: A 4x4 matrix that is applied first, about its anchor.
            size: The em.
            color: Its colour.
            depth: Along Z, for solids.
            billboard: Whether it faces the camera.
            screen_size: Whether its lengths are pixels, at any distance.
            background: The colour of a panel behind it.
            padding: From its text to its panel's edge: a length, or x and y.
            radius: Of its panel's corners.
            offset: Pixels by which it is moved on the screen: x, and y upward.
            rotation: Degrees anticlockwise, about its anchor.
            visible: Whether it is drawn.
            clip: The pixels that it may draw in: left, bottom, right and top.
            priority: The higher stays when a batch declutters.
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
            max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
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
    @property
    def position(self) -> NDArray[Any]:
        """Its place."""
    @position.setter
    def position(self, value: ArrayLike | None) -> None: ...
    @property
    def transform(self) -> NDArray[Any]:
        """A 4x4 matrix that is applied first, about its anchor."""
    @transform.setter
    def transform(self, value: ArrayLike | None) -> None: ...
    @property
    def size(self) -> NDArray[Any]:
        """The em."""
    @size.setter
    def size(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def color(self) -> NDArray[Any]:
        """Its colour."""
    @color.setter
    def color(self, value: _ColorLike | Sequence[_ColorLike] | ArrayLike | None) -> None: ...
    @property
    def depth(self) -> NDArray[Any]:
        """Along Z, for solids."""
    @depth.setter
    def depth(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def billboard(self) -> NDArray[Any]:
        """Whether it faces the camera."""
    @billboard.setter
    def billboard(self, value: bool | Iterable[bool] | None) -> None: ...
    @property
    def screen_size(self) -> NDArray[Any]:
        """Whether its lengths are pixels, at any distance."""
    @screen_size.setter
    def screen_size(self, value: bool | Iterable[bool] | None) -> None: ...
    @property
    def background(self) -> NDArray[Any]:
        """The colour of a panel behind it."""
    @background.setter
    def background(
        self, value: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None
    ) -> None: ...
    @property
    def padding(self) -> NDArray[Any]:
        """From its text to its panel's edge: a length, or x and y."""
    @padding.setter
    def padding(self, value: ArrayLike | None) -> None: ...
    @property
    def radius(self) -> NDArray[Any]:
        """Of its panel's corners."""
    @radius.setter
    def radius(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def offset(self) -> NDArray[Any]:
        """Pixels by which it is moved on the screen: x, and y upward."""
    @offset.setter
    def offset(self, value: ArrayLike | None) -> None: ...
    @property
    def rotation(self) -> NDArray[Any]:
        """Degrees anticlockwise, about its anchor."""
    @rotation.setter
    def rotation(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def visible(self) -> NDArray[Any]:
        """Whether it is drawn."""
    @visible.setter
    def visible(self, value: bool | Iterable[bool] | None) -> None: ...
    @property
    def clip(self) -> NDArray[Any]:
        """The pixels that it may draw in: left, bottom, right and top."""
    @clip.setter
    def clip(self, value: ArrayLike | Sequence[ArrayLike | None] | None) -> None: ...
    @property
    def priority(self) -> NDArray[Any]:
        """The higher stays when a batch declutters."""
    @priority.setter
    def priority(self, value: float | Iterable[float] | None) -> None: ...
    @property
    def font(self) -> list[Font | _FilePath | None]:
        """A font file, or an installed family or face."""
    @font.setter
    def font(self, value: Font | _FilePath | None | Sequence[Font | _FilePath | None]) -> None: ...
    @property
    def font_index(self) -> list[int]:
        """Which face of a collection (.ttc) to open."""
    @font_index.setter
    def font_index(self, value: int | None | Sequence[int | None]) -> None: ...
    @property
    def weight(self) -> list[float | None]:
        """400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own."""
    @weight.setter
    def weight(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def italic(self) -> list[bool | None]:
        """Use the family's italic. Left out, a file or a face keeps its own."""
    @italic.setter
    def italic(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def instance(self) -> list[str | None]:
        """A named instance of a variable font, such as Bold."""
    @instance.setter
    def instance(self, value: str | None | Sequence[str | None]) -> None: ...
    @property
    def variations(self) -> list[Mapping[str, float]]:
        """A place on a variable font's axes."""
    @variations.setter
    def variations(
        self, value: Mapping[str, float] | None | Sequence[Mapping[str, float] | None]
    ) -> None: ...
    @property
    def letter_spacing(self) -> list[float]:
        """Ems added between clusters, but not between joined letters."""
    @letter_spacing.setter
    def letter_spacing(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def kerning(self) -> list[bool]:
        """Use the font's kerning."""
    @kerning.setter
    def kerning(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def features(self) -> list[Mapping[str, float]]:
        """OpenType features."""
    @features.setter
    def features(
        self, value: Mapping[str, float] | None | Sequence[Mapping[str, float] | None]
    ) -> None: ...
    @property
    def language(self) -> list[str | None]:
        """Picks local forms, fallback fonts and hyphens."""
    @language.setter
    def language(self, value: str | None | Sequence[str | None]) -> None: ...
    @property
    def slant(self) -> list[float]:
        """Degrees by which the letters lean to the right."""
    @slant.setter
    def slant(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def outline_offset(self) -> list[float]:
        """A length by which each outline moves outward; negative thins."""
    @outline_offset.setter
    def outline_offset(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def stroke(self) -> list[float]:
        """The width of a line along the outline, for hollow letters or a single-line font."""
    @stroke.setter
    def stroke(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def baseline_shift(self) -> list[float]:
        """A length by which the letters are raised."""
    @baseline_shift.setter
    def baseline_shift(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def underline(self) -> list[bool]:
        """Draw a line under the letters."""
    @underline.setter
    def underline(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def strike(self) -> list[bool]:
        """Draw a line through the letters."""
    @strike.setter
    def strike(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def cap_height(self) -> list[float | None]:
        """Sets the size by the height of an H instead."""
    @cap_height.setter
    def cap_height(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def ink_width(self) -> list[float | None]:
        """Scale the text, up or down, until its ink is this wide."""
    @ink_width.setter
    def ink_width(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def ink_height(self) -> list[float | None]:
        """Scale the text until its ink is this high. With ink_width, it fits both."""
    @ink_height.setter
    def ink_height(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def anchor(
        self,
    ) -> list[
        Literal[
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
        | None
    ]:
        """The point of the block that lies at the origin."""
    @anchor.setter
    def anchor(
        self,
        value: Literal[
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
        | None
        | Sequence[
            Literal[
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
            | None
        ],
    ) -> None: ...
    @property
    def align(self) -> list[Literal["start", "end", "left", "center", "right", "justify"]]:
        """How lines sit in the block."""
    @align.setter
    def align(
        self,
        value: Literal["start", "end", "left", "center", "right", "justify"]
        | None
        | Sequence[Literal["start", "end", "left", "center", "right", "justify"] | None],
    ) -> None: ...
    @property
    def line_spacing(self) -> list[float]:
        """A multiple of the font's line height."""
    @line_spacing.setter
    def line_spacing(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def tab_size(self) -> list[float]:
        """Spaces from one tab stop to the next."""
    @tab_size.setter
    def tab_size(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def direction(self) -> list[Literal["auto", "ltr", "rtl", "ttb"]]:
        """Of each paragraph; auto goes by its letters."""
    @direction.setter
    def direction(
        self,
        value: Literal["auto", "ltr", "rtl", "ttb"]
        | None
        | Sequence[Literal["auto", "ltr", "rtl", "ttb"] | None],
    ) -> None: ...
    @property
    def width(self) -> list[float | None]:
        """Wrap lines, or columns, to this length."""
    @width.setter
    def width(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def balance(self) -> list[bool]:
        """Even out the lengths of wrapped lines."""
    @balance.setter
    def balance(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def hyphenate(self) -> list[bool]:
        """Let wrapping divide words, by `language`."""
    @hyphenate.setter
    def hyphenate(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def max_lines(self) -> list[int | None]:
        """Keep only this many lines, and end with an ellipsis if text is cut."""
    @max_lines.setter
    def max_lines(self, value: int | None | Sequence[int | None]) -> None: ...
    @property
    def fit(self) -> list[tuple[float, float] | None]:
        """Shrink the text until its block fits this."""
    @fit.setter
    def fit(
        self, value: tuple[float, float] | None | Sequence[tuple[float, float] | None]
    ) -> None: ...
    @property
    def fallback(self) -> list[Sequence[Font | _FilePath] | Font | _FilePath | None]:
        """Fonts to try before the installed ones; `none` or () to try no other."""
    @fallback.setter
    def fallback(
        self,
        value: Sequence[Font | _FilePath]
        | Font
        | _FilePath
        | None
        | Sequence[Sequence[Font | _FilePath] | Font | _FilePath | None],
    ) -> None: ...
    @property
    def missing(self) -> list[Literal["error", "box", "skip"]]:
        """What to do about a character that no font has."""
    @missing.setter
    def missing(
        self,
        value: Literal["error", "box", "skip"]
        | None
        | Sequence[Literal["error", "box", "skip"] | None],
    ) -> None: ...
    @property
    def markup(self) -> list[bool]:
        """Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>."""
    @markup.setter
    def markup(self, value: bool | None | Sequence[bool | None]) -> None: ...
    @property
    def outline(self) -> list[float]:
        """The width of a line round the letters."""
    @outline.setter
    def outline(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def outline_color(self) -> list[_ColorLike]:
        """The outline's colour."""
    @outline_color.setter
    def outline_color(self, value: _ColorLike | None | Sequence[_ColorLike | None]) -> None: ...
    @property
    def glow(self) -> list[float]:
        """How far a glow reaches beyond that."""
    @glow.setter
    def glow(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def glow_color(self) -> list[_ColorLike]:
        """The glow's colour."""
    @glow_color.setter
    def glow_color(self, value: _ColorLike | None | Sequence[_ColorLike | None]) -> None: ...
    @property
    def shadow(self) -> list[tuple[float, float] | None]:
        """How far a shadow is moved, Y up."""
    @shadow.setter
    def shadow(
        self, value: tuple[float, float] | None | Sequence[tuple[float, float] | None]
    ) -> None: ...
    @property
    def shadow_blur(self) -> list[float]:
        """How far its edge spreads."""
    @shadow_blur.setter
    def shadow_blur(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def shadow_color(self) -> list[_ColorLike]:
        """The shadow's colour."""
    @shadow_color.setter
    def shadow_color(self, value: _ColorLike | None | Sequence[_ColorLike | None]) -> None: ...
    @property
    def bevel(self) -> list[Bevel | float | None]:
        """The bevel's width, inward from the outline."""
    @bevel.setter
    def bevel(self, value: Bevel | float | None | Sequence[Bevel | float | None]) -> None: ...
    @property
    def bevel_thickness(self) -> list[float | None]:
        """The bevel's height along Z, at most half the depth."""
    @bevel_thickness.setter
    def bevel_thickness(self, value: float | None | Sequence[float | None]) -> None: ...
    @property
    def bevel_segments(self) -> list[int]:
        """Facets to a quarter turn of the bevel, or its steps."""
    @bevel_segments.setter
    def bevel_segments(self, value: int | None | Sequence[int | None]) -> None: ...
    @property
    def bevel_profile(
        self,
    ) -> list[
        Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
    ]:
        """The bevel's section, by name or as points. A chisel rises to the ridge of every stem."""
    @bevel_profile.setter
    def bevel_profile(
        self,
        value: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
        | Sequence[tuple[float, float]]
        | None
        | Sequence[
            Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
            | Sequence[tuple[float, float]]
            | None
        ],
    ) -> None: ...
    @property
    def quality(self) -> list[int]:
        """Points to a full turn of curve. Left out, large letters get more."""
    @quality.setter
    def quality(self, value: int | None | Sequence[int | None]) -> None: ...
    @property
    def flat_walls(self) -> list[bool]:
        """Shade each facet of the walls flat."""
    @flat_walls.setter
    def flat_walls(self, value: bool | None | Sequence[bool | None]) -> None: ...

class TextBatch(_TextBatch):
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
        atlas_bytes: int = ...,
        position: ArrayLike | None = None,
        transform: ArrayLike | None = None,
        size: float | Iterable[float] | None = None,
        color: _ColorLike | Sequence[_ColorLike] | ArrayLike | None = None,
        depth: float | Iterable[float] | None = None,
        billboard: bool | Iterable[bool] | None = None,
        screen_size: bool | Iterable[bool] | None = None,
        background: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None = None,
        padding: ArrayLike | None = None,
        radius: float | Iterable[float] | None = None,
        offset: ArrayLike | None = None,
        rotation: float | Iterable[float] | None = None,
        visible: bool | Iterable[bool] | None = None,
        clip: ArrayLike | Sequence[ArrayLike | None] | None = None,
        priority: float | Iterable[float] | None = None,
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
        max_lines: int | None = None,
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
        background: The colour of a panel behind it.
        padding: From its text to its panel's edge: a length, or x and y.
        radius: Of its panel's corners.
        offset: Pixels by which it is moved on the screen: x, and y upward.
        rotation: Degrees anticlockwise, about its anchor.
        visible: Whether it is drawn.
        clip: The pixels that it may draw in: left, bottom, right and top.
        priority: The higher stays when a batch declutters.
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
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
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
        background: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None = None,
        padding: ArrayLike | None = None,
        radius: float | Iterable[float] | None = None,
        offset: ArrayLike | None = None,
        rotation: float | Iterable[float] | None = None,
        visible: bool | Iterable[bool] | None = None,
        clip: ArrayLike | Sequence[ArrayLike | None] | None = None,
        priority: float | Iterable[float] | None = None,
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
        max_lines: int | None = None,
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
            background: The colour of a panel behind it.
            padding: From its text to its panel's edge: a length, or x and y.
            radius: Of its panel's corners.
            offset: Pixels by which it is moved on the screen: x, and y upward.
            rotation: Degrees anticlockwise, about its anchor.
            visible: Whether it is drawn.
            clip: The pixels that it may draw in: left, bottom, right and top.
            priority: The higher stays when a batch declutters.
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
            max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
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
        background: _ColorLike | Sequence[_ColorLike | None] | ArrayLike | None = None,
        padding: ArrayLike | None = None,
        radius: float | Iterable[float] | None = None,
        offset: ArrayLike | None = None,
        rotation: float | Iterable[float] | None = None,
        visible: bool | Iterable[bool] | None = None,
        clip: ArrayLike | Sequence[ArrayLike | None] | None = None,
        priority: float | Iterable[float] | None = None,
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
        max_lines: int | None = None,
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
            background: The colour of a panel behind it.
            padding: From its text to its panel's edge: a length, or x and y.
            radius: Of its panel's corners.
            offset: Pixels by which it is moved on the screen: x, and y upward.
            rotation: Degrees anticlockwise, about its anchor.
            visible: Whether it is drawn.
            clip: The pixels that it may draw in: left, bottom, right and top.
            priority: The higher stays when a batch declutters.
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
            max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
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
    def pick(self, x: float, y: float) -> Label | None:
        """Return the label that was last drawn on top at this pixel, or None.

        Pixels count from the viewport's bottom left corner. A label takes up its panel, or with
        none the block of its text, so a gap between letters is part of it.
        """
