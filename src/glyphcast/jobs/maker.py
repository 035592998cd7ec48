"""What the commands, design files, batches and the studio learn from a product's function.

The function's parameters give its text and its options, its docstring gives its help, and the class
that it returns gives its formats. `jobs/results.py` lists what such a class may offer.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from types import NoneType
from typing import Any, get_args

from glyphcast.core.entrance import Keywords, is_entrance, keywords_of
from glyphcast.core.errors import OptionError
from glyphcast.core.options import Option, Options, declared
from glyphcast.extrusion.artwork import Artwork, ArtworkKind
from glyphcast.font.options import FontOptions
from glyphcast.io.formats import FORMATS
from glyphcast.jobs.source import PictureOptions, traced
from glyphcast.text.engine import TextOptions

_Parameter = inspect.Parameter
_DESIGN_KEYS = ("make", "version", "text")


class Maker:
    """A product's function, and all that follows from its signature."""

    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        reference: str | Callable[..., Any],
        revision: str = "",
    ) -> None:
        """Another process finds it by its `reference`. Its `revision` changes with its code."""
        self.name, self.reference, self.revision = name, reference, revision
        self.function = function if is_entrance(function) else _as_product(function)
        self._signature = inspect.signature(self.function)
        own = keywords_of(self.function)
        leading = [p for p in self._signature.parameters.values() if p.name not in own.options]
        self.text_parameter: inspect.Parameter | None = leading[0] if leading else None
        self.takes_text = bool(leading)
        self.takes_artwork = bool(leading) and _is_artwork(leading[0].annotation)
        # The picture is traced here, and the function is given the shape.
        self._traces = self.takes_artwork and own.options.keys().isdisjoint(
            declared(PictureOptions)
        )

        records = dict(own.records)
        self.options: dict[str, Option] = dict(own.options)
        """Every option of its command and its design file, by keyword."""
        if self._traces:
            records["the picture"] = PictureOptions
            self.options |= declared(PictureOptions)
            self.options.setdefault(
                "size", replace(declared(TextOptions)["size"], needs=("image",))
            )
        self.keywords = Keywords(records, own.plain, defaults=own.defaults)
        self.keywords.options = self.options
        for key in _DESIGN_KEYS:
            if key in self.options:
                raise OptionError(f"a product cannot have an option called {key}. Rename it.")

    # Its help.

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring, as one line."""
        return " ".join(self._paragraphs[0].split()) or f"Make a {self.name}."

    @property
    def examples(self) -> str:
        """The paragraph of its docstring that shows commands, or "" if it has none."""
        return next((words for words in self._paragraphs if words.startswith("examples:")), "")

    @property
    def _paragraphs(self) -> list[str]:
        return (inspect.getdoc(self.function) or "").split("\n\n")

    @property
    def groups(self) -> dict[str, dict[str, Option]]:
        """Its options, under the names of the records that declare them."""
        return grouped(self.keywords, self.name.capitalize())

    # What it returns.

    @cached_property
    def result_class(self) -> Any:
        """The class of its results. What is not declared as anything else is a Piece."""
        returned = self._signature.return_annotation
        is_declared = hasattr(returned, "SUFFIXES")
        is_wrapped = hasattr(self.function, "text_parameter")  # It is under `gc.product`.
        if is_declared and not is_wrapped:
            return returned
        from glyphcast.mesh.mesh import Mesh
        from glyphcast.printing.piece import Piece
        from glyphcast.shape.drawing import Drawing
        from glyphcast.shape.shape import Shape

        return returned if is_declared and returned not in (Mesh, Shape, Drawing) else Piece

    @property
    def suffixes(self) -> tuple[str, ...]:
        """What its results can be saved as, the usual one first."""
        return tuple(self.result_class.SUFFIXES)

    @staticmethod
    def has_solid_format(suffixes: tuple[str, ...]) -> bool:
        """Return whether any of these formats holds a model."""
        return any(FORMATS[suffix].takes in ("solid", "nodes") for suffix in suffixes)

    @property
    def uses_opengl(self) -> bool:
        """Whether its results are drawn, as anything is that can be saved as a film."""
        return any(FORMATS[suffix].takes == "film" for suffix in self.suffixes)

    @property
    def can_be_drawn(self) -> bool:
        """Whether its results are models, of which a picture can be made."""
        return self.has_solid_format(self.suffixes) and not self.uses_opengl

    @property
    def can_be_packed(self) -> bool:
        """Whether its results are solids that lie on a printer's bed."""
        has_solid = callable(getattr(self.result_class, "mesh", None))
        return has_solid and self.has_solid_format(self.suffixes)

    # Its texts.

    @cached_property
    def artwork_options(self) -> list[str]:
        """The options that are lettered as the text is, such as a logo's top and bottom."""
        return [name for name, o in self.options.items() if isinstance(o.kind, ArtworkKind)]

    @cached_property
    def _text_record(self) -> type[TextOptions] | None:
        records = self.keywords.records.values()
        return next((record for record in records if issubclass(record, TextOptions)), None)

    def laid_out(self, text: Any, options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
        """Return the text and the options with the text as a Layout, which needs no more fonts.

        They come back as they are if the function must be given a text as it was typed.
        """
        has_other_texts = not options.keys().isdisjoint(self.artwork_options)
        if has_other_texts and not self.takes_text:
            return text, self._with_texts_laid_out(options)
        if text is None or has_other_texts or not (self.takes_artwork and self._text_record):
            return text, dict(options)
        from glyphcast.printing.braille import Braille

        if Braille.is_in(text):  # A product may take it out as dots, which need no font.
            return text, dict(options)
        lettering = self._text_record.among(options, self._defaults_beside(options))
        text_keywords = declared(TextOptions)
        rest = {name: value for name, value in options.items() if name not in text_keywords}
        return lettering.lay_out(text), rest

    def _with_texts_laid_out(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return the options with each text among them as a Layout, and none that names a font."""
        if self._text_record is None:
            return dict(options)
        lettering = self._text_record.among(options, self._defaults_beside(options))
        naming_fonts = {*declared(FontOptions), "fallback"}
        laid_out = {name: value for name, value in options.items() if name not in naming_fonts}
        for name in options.keys() & self.artwork_options:
            if isinstance(options[name], str):
                laid_out[name] = lettering.lay_out(options[name])
        return laid_out

    def _defaults_beside(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return the function's own defaults, but for those that a given option stands in for."""
        return {
            name: value
            for name, value in self.keywords.defaults.items()
            if name not in self.options or options.keys().isdisjoint(self.keywords.rivals(name))
        }

    # Making.

    def without_effect(self, options: Mapping[str, Any]) -> list[str]:
        """Return the options that lack a prerequisite, or whose prerequisite lacks its own."""
        kept = dict(options)
        while unmet := self.keywords.unmet(kept):
            kept = {name: value for name, value in kept.items() if name not in unmet}
        return [name for name in options if name not in kept]

    def prerequisite_of(self, name: str) -> str:
        """Return what an option needs, in words such as "style engraved"."""
        return " or ".join(need.replace("=", " ") for need in self.options[name].needs)

    def refuse_unmet(self, options: Mapping[str, Any]) -> None:
        """Raise OptionError for the first option that lacks its prerequisite."""
        for name in self.keywords.unmet(options):
            message = f"{name} goes with {self.prerequisite_of(name)}. Give that too."
            raise OptionError(message, option=name)

    def check_text(self, text: Any, options: Mapping[str, Any]) -> None:
        """Raise OptionError unless there is just one thing to letter, where one is needed."""
        has_picture = self._traces and "image" in options
        is_needed = self.text_parameter and self.text_parameter.default is _Parameter.empty
        is_lacking = is_needed and text is None and not has_picture
        if self._traces and (is_lacking or (has_picture and text is not None)):
            raise OptionError("give one of TEXT, --text-file PATH and --image PATH.", option="text")
        if is_lacking:
            message = f"{self.name} needs text. Give TEXT, or --text-file PATH."
            raise OptionError(message, option="text")

    def make(self, text: Any, options: Mapping[str, Any]) -> Any:
        """Call the function, and return its result."""
        self.check_text(text, options)
        keywords = dict(options)
        if self._traces and "image" in options:
            text, keywords = traced(options, self.options["size"].default)
        if text is None:
            return self.function(**keywords)
        return self.function(text, **keywords)

    def __repr__(self) -> str:
        return f"<Maker {self.name}>"


def grouped(keywords: Keywords, own_title: str) -> dict[str, dict[str, Option]]:
    """Return the options by the record that declares each, and the rest under `own_title`."""
    homes: dict[str, str] = {}
    for record in keywords.records.values():
        for base in reversed(record.__mro__):
            if issubclass(base, Options):
                for name in inspect.get_annotations(base):
                    homes.setdefault(name, base.__name__.removesuffix("Options"))
    groups: dict[str, dict[str, Option]] = {}
    for name, option in keywords.options.items():
        title = own_title if name in keywords.plain else homes.get(name, own_title)
        groups.setdefault(title, {})[name] = option
    return groups


def _as_product(function: Callable[..., Any]) -> Callable[..., Any]:
    from glyphcast.printing.product import product

    return product(function)


def _is_artwork(annotation: Any) -> bool:
    return set(get_args(annotation)) - {NoneType} == set(get_args(Artwork))
