"""Braille as domed dots, at the size that fingers expect. Lengths follow ADA 703.3."""

import re
import shutil
import subprocess
import unicodedata
from functools import cached_property
from typing import ClassVar

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import ColorLike
from glyphcast.core.errors import LimitError, MissingError, TextError
from glyphcast.core.installing import how_to_install
from glyphcast.extrusion.options import Bevel
from glyphcast.extrusion.stack import Layer, stack
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape

_DIAMETER = 1.55
_DOT_PITCH, _CELL_PITCH, _LINE_PITCH = 2.4, 6.2, 10.1
_SIDES = 20  # of a dot's footprint, which then lies within 0.01 mm of a circle
_DOME_WIDTH = 0.74  # It stops just short of the centre, where facets would be slivers.

MAX_CELLS = 2000
_LONGEST_LINE = 250  # characters. lou_translate silently cuts a line that outgrows its buffer.

# The column and the row of dots 1 to 8, which are the bits of a cell's code, lowest first.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
_BLANK = "\u2800"
_DOTTED = re.compile("[\u2801-\u28ff]")
_EIGHT_DOT = re.compile("[\u2840-\u28ff]")
_RUN = re.compile(" *[\u2800-\u28ff][\u2800-\u28ff ]*")
_NO_CELL = re.compile("[^\u2800-\u28ff\\s]")
_WORD = re.compile(r"[^\W\d_]{2,}(?:['’][^\W\d_]+)*")
_TABLES = "unicode.dis,en-ueb-g2.ctb"


class Braille:
    """Lines of Braille characters as domed dots, in millimetres, centred on the origin.

    The dots have the standard's size, and need no font. Lines begin under one another.

    >>> dots = gc.Braille("⠑⠭⠊⠞")
    >>> gc.stack((gc.Shape.rectangle(50, 30), 3, "navy"), dots.layer("white")).save("exit.3mf")
    """

    CLEARANCE: ClassVar[float] = 9.5
    """The clear space between the dots and any raised letter or border."""
    HEIGHT: ClassVar[float] = 0.65
    """How far a dot rises."""

    def __init__(self, cells: str) -> None:
        if stray := _NO_CELL.search(cells):
            raise TextError(
                f"{stray[0]!r} is not a Braille character. Translate it with Braille.translate."
            )
        if not _DOTTED.search(cells):
            raise TextError("the Braille has no dots. Give characters from U+2801 to U+28FF.")
        _check_length(cells)
        self.cells = cells

    @staticmethod
    def is_in(text: object) -> bool:
        """Return whether this is a string in which some Braille character has dots."""
        return isinstance(text, str) and bool(_DOTTED.search(text))

    @staticmethod
    def split(text: str) -> tuple[str, str]:
        """Return a text's print and its Braille. Either may be empty.

        Braille is taken out of a line that has both, and a line that had only Braille goes.
        """
        print_lines, braille_lines = [], []
        for line in text.splitlines():
            if not _DOTTED.search(line):
                print_lines.append(line)
                continue
            braille_lines.append(" ".join(run.strip() for run in _RUN.findall(line)))
            if rest := _RUN.sub(" ", line).strip():
                print_lines.append(rest)
        if not braille_lines:
            return text, ""
        return "\n".join(print_lines).strip("\n"), "\n".join(braille_lines)

    @staticmethod
    def translate(text: str) -> str:
        """Return a text in contracted Unified English Braille (grade 2), line for line.

        Words in a line of nothing but capitals get no capital signs, as is the rule on signs.
        It raises MissingError without liblouis, and TextError for what that Braille cannot say.
        """
        _check_length(text)
        lines = [_as_read(line) for line in text.splitlines() if line.strip()]
        if any(len(line) > _LONGEST_LINE for line in lines):
            raise LimitError(f"a line of Braille takes {_LONGEST_LINE} characters. Break it.")
        translated = "\n".join(_by_liblouis(lines))
        # liblouis spells out the code of a character that it lacks, after an eight-dot backslash.
        if _EIGHT_DOT.search(translated):
            characters = list(dict.fromkeys("".join(lines).replace(" ", "")))
            alone = zip(characters, _by_liblouis(characters))
            unknown = next((char for char, cells in alone if _EIGHT_DOT.search(cells)), text)
            raise TextError(
                f"English Braille has no sign for {unknown!r}. Leave it out, or type the Braille "
                "characters yourself, on a line of the text."
            )
        return translated

    @cached_property
    def centers(self) -> Floats:
        """The middle of each dot, as (n, 2)."""
        line_pitch = _LINE_PITCH + (_DOT_PITCH if _EIGHT_DOT.search(self.cells) else 0)
        places = []
        for line_number, line in enumerate(self.cells.splitlines()):
            for cell_number, cell in enumerate(line):
                bits = 0 if cell.isspace() else ord(cell) - ord(_BLANK)
                left, top = cell_number * _CELL_PITCH, -line_number * line_pitch
                places += [
                    (left + column * _DOT_PITCH, top - row * _DOT_PITCH)
                    for bit, (column, row) in enumerate(_DOTS)
                    if bits >> bit & 1
                ]
        centers = np.array(places)
        return np.asarray(centers - (centers.min(0) + centers.max(0)) / 2)

    @cached_property
    def shape(self) -> Shape:
        """The dots' footprints."""
        angles = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
        footprint = _DIAMETER / 2 * np.column_stack([np.cos(angles), np.sin(angles)])
        return Shape([center + footprint for center in self.centers])

    @property
    def bounds(self) -> Floats:
        """The lowest and the highest corner of the footprints' box, as (2, 2)."""
        return self.shape.bounds

    def layer(
        self,
        color: ColorLike | None = None,
        z: float | None = None,
        moved: tuple[float, float] = (0, 0),
    ) -> Layer:
        """Return the dots as a layer for `stack`. With no `z`, they lie on the layer before."""
        dome = Bevel(_DOME_WIDTH, self.HEIGHT, segments=4)
        return Layer(self.shape.moved(*moved), self.HEIGHT, color, z=z, bevel=dome)

    def mesh(self, color: ColorLike | None = None, root: float = 0) -> Mesh:
        """Return the dots as solids on z = 0, each with a `root` this deep to sink into a model."""
        roots = [Layer(self.shape, root, color, z=-root)] if root else []
        return stack(*roots, self.layer(color, z=0))

    def __repr__(self) -> str:
        return f"Braille({self.cells!r})"


def _check_length(text: str) -> None:
    if len(text) > MAX_CELLS:
        raise LimitError(
            f"Braille takes {MAX_CELLS:,} characters, and this has {len(text):,}. Give fewer."
        )


def _as_read(line: str) -> str:
    """Return a line with plain spaces and no invisible characters, and not all in capitals."""
    line = " ".join(unicodedata.normalize("NFC", line).split())
    line = "".join(char for char in line if char.isprintable())
    return _WORD.sub(lambda word: word[0].lower(), line) if line.isupper() else line


def _by_liblouis(lines: list[str]) -> list[str]:
    """Return each line as `lou_translate` gives it."""
    program = shutil.which("lou_translate")
    if program is None:
        raise MissingError(f"translating to Braille needs liblouis. {how_to_install('liblouis')}")
    # It reads a backslash as the start of an escape.
    typed = "".join(line.replace("\\", "\\\\") + "\n" for line in lines)
    answer = subprocess.run(
        [program, "--forward", _TABLES],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    translated = answer.stdout.splitlines()
    if answer.returncode or len(translated) != len(lines) or _NO_CELL.search(answer.stdout):
        raise MissingError(
            f"liblouis could not translate with its tables {_TABLES}. {how_to_install('liblouis')}"
        )
    return translated
