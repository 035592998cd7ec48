"""What an atlas or a kit holds: characters that are set alone, shaped strings, or both."""

import os
from functools import cached_property

from glyphcast.atlases.charset import Charset, CharsetOptions
from glyphcast.atlases.shaping import refuse_shaped
from glyphcast.atlases.strings import ShapedGlyph, Strings, lines_of
from glyphcast.font.font import Font
from glyphcast.text.decode import read_decoded
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout


class Contents:
    """The characters and the strings that the options ask for. There is at least one of the two."""

    def __init__(self, options: CharsetOptions, lettering: TextOptions, bitmaps: bool) -> None:
        """With `bitmaps`, fonts of colour pictures may draw."""
        self.inputs: list[str] = []
        """The files that saving must not replace."""
        self._encoding_notes: list[str] = []

        self.charset: Charset | None = None
        names_characters = options.chars is not None or options.text_file or options.ranges
        if names_characters or options.strings is None:
            text = options.chars or ""
            refuse_shaped(text, "chars", "chars", lettering, bitmaps)
            if options.text_file:
                typed = self._read(options.text_file, options.encoding)
                label = "the input" if options.text_file == "-" else repr(options.text_file)
                refuse_shaped(typed, "text_file", label, lettering, bitmaps)
                text += typed
            self.charset = Charset(text, options, lettering, bitmaps)

        self.strings: Strings | None = None
        if isinstance(options.strings, str):
            lines = lines_of(self._read(options.strings, options.encoding))
            self.strings = Strings(lines, lettering, bitmaps)
        elif options.strings is not None:
            self.strings = Strings(options.strings, lettering, bitmaps)

    def _read(self, path: str, encoding: str | None) -> str:
        file = read_decoded(path, encoding)
        self.inputs.append(os.path.abspath(os.path.expanduser(path)))
        self._encoding_notes.append(file.note)
        return file.text

    @property
    def encoding_note(self) -> str:
        """Words for a report, if a file was not UTF-8."""
        return ", ".join(filter(None, dict.fromkeys(self._encoding_notes)))

    @property
    def chars(self) -> list[str]:
        """The characters that are set alone."""
        return self.charset.chars if self.charset else []

    @property
    def layout(self) -> Layout:
        """A layout that has the size and the font that were asked for."""
        return self.charset.layout if self.charset else self.layouts[0]

    @property
    def layouts(self) -> tuple[Layout, ...]:
        """The layouts that know the fonts that stood in."""
        of_chars = (self.charset.inked_layout(),) if self.charset else ()
        return of_chars + (self.strings.layouts if self.strings else ())

    @cached_property
    def fonts(self) -> dict[Font, str]:
        """Each font that draws, with its characters. The one that was asked for comes first."""
        drawn = dict(self.charset.fonts) if self.charset else {}
        if self.strings:
            by_font = self.strings.chars_by_font()
            for font in dict.fromkeys(f for layout in self.layouts for f in layout.fonts):
                if font in by_font:
                    drawn[font] = "".join(sorted(by_font[font].union(drawn.get(font, ""))))
        asked_first = sorted(drawn, key=lambda font: font is not self.layout.font)
        return {font: drawn[font] for font in asked_first} or {self.layout.font: ""}

    def numbered(self, glyphs: list[ShapedGlyph]) -> tuple[list[int], list[ShapedGlyph]]:
        """Return each glyph's number among the entries, and those that need entries of their own.

        The characters come first. A glyph that is the whole of a character shares its entry.
        """
        shared = self.charset.sole_glyphs() if self.charset else {}
        numbers: list[int] = []
        further: list[ShapedGlyph] = []
        for glyph in glyphs:
            number = shared.get((glyph.style.font, glyph.glyph_id))
            if number is None:
                number = len(self.chars) + len(further)
                further.append(glyph)
            numbers.append(number)
        return numbers, further


def counted(count: int, noun: str) -> str:
    """Return words such as "1 page" and "1,200 strings"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
