"""The decorator that makes a typed function a product."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import Annotated, Any, TypeVar, overload

from glyphcast.core.entrance import entrance
from glyphcast.core.errors import OptionError
from glyphcast.core.options import Options, declared
from glyphcast.extrusion.artwork import Artwork
from glyphcast.io.formats import COMPACT
from glyphcast.mesh.mesh import Mesh
from glyphcast.printing.piece import Piece
from glyphcast.printing.recipe import Recipe
from glyphcast.shape.cutting import CutOptions
from glyphcast.shape.drawing import Drawing
from glyphcast.shape.shape import Shape
from glyphcast.text import markup
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span

_Result = TypeVar("_Result")
_Parameter = inspect.Parameter
_CUTTING = "_cutting"  # the parameter that is added for `CutOptions`, and kept from the function


@overload
def product(function: Callable[..., Mesh | Shape | Drawing], /) -> Callable[..., Piece]: ...
@overload
def product(function: Callable[..., _Result], /) -> Callable[..., _Result]: ...
@overload
def product(
    *,
    omit: Collection[str] = (),
    defaults: Mapping[str, Any] | None = None,
    unset: Mapping[str, str] | None = None,
) -> Callable[[Callable[..., _Result]], Callable[..., _Result]]: ...
def product(function: Callable[..., Any] | None = None, /, **changes: Any) -> Any:
    """Make a typed function a product, whose options are checked and whose fixes can be tried.

    Its first parameter is the text, if it is a `str` or `Artwork`. Each other parameter is an
    option, or an `Options` record that stands for all of its fields. The keywords in `omit` are not
    taken, and `defaults` take the place of a record's own. A Mesh or a Shape that the function
    returns is wrapped in a `Piece`. A piece that can be saved as SVG takes the `CutOptions` too,
    and one that can be saved as GLB takes `compact`.

    >>> @gc.product(defaults={"size": 12})
    ... def label(text: gc.Artwork, lettering: gc.TextOptions, margin: float = 2) -> gc.Mesh:
    ...     ink = gc.outline(lettering.lay_out(text))
    ...     return gc.stack((ink.offset(margin).hull(), 2, "navy"), (ink, 1, "white"))
    >>> label("Salt", font="Fredoka", margin=3).save("salt.3mf")
    """
    if function is None:
        return lambda function: product(function, **changes)
    text, option_names = _parameters(function)
    own_signature = _with_keyword_options(function, text)
    takes_compact = _is_saved_as(own_signature, ".glb") and "compact" not in _names(own_signature)

    @wraps(function)
    def with_keywords(*args: Any, **arguments: Any) -> Any:
        cutting = arguments.pop(_CUTTING, None)
        compact = takes_compact and arguments.pop("compact", False)
        made = function(*args, **arguments)
        if isinstance(made, Piece):
            _refuse_backgrounds([*args, *arguments.values()])
        piece = _as_piece(made)
        if isinstance(piece, Piece) and compact:
            vars(piece)["compact"] = True
        # A piece that comes from another product keeps the options that it was given there.
        if isinstance(piece, Piece) and cutting and cutting.given:
            vars(piece)["cutting"] = piece.cutting.replaced(**cutting.keywords)
        return piece

    signature = _with_cutting(own_signature)
    vars(with_keywords)["__signature__"] = _with_compact(signature) if takes_compact else signature
    parsed = entrance(with_keywords, **changes)

    @wraps(parsed)
    def public(*args: Any, **keywords: Any) -> Any:
        leading = 1 if text else 0
        if len(args) > leading + len(option_names):
            raise TypeError(f"{public.__name__}() was given too many positional arguments")
        keywords = dict(zip(option_names, args[leading:])) | keywords
        piece = parsed(*args[:leading], **keywords)
        if isinstance(piece, Piece):
            vars(piece)["recipe"] = Recipe(public, args[:leading], keywords)
        return piece

    # Options that the function takes by position are shown that way.
    shown = inspect.signature(parsed)
    by_position = [
        shown.parameters[name].replace(kind=_Parameter.POSITIONAL_OR_KEYWORD)
        for name in option_names
    ]
    others = [p for p in shown.parameters.values() if p.name not in (text, *option_names)]
    first = [shown.parameters[text]] if text else []
    vars(public)["__signature__"] = shown.replace(parameters=[*first, *by_position, *others])
    vars(public)["text_parameter"] = text
    return public


def _refuse_backgrounds(arguments: list[Any]) -> None:
    """Raise OptionError for a span's background, which a piece would raise level with its text."""
    is_markup = any(isinstance(each, TextOptions) and each.markup for each in arguments)
    if _has_background(arguments, is_markup):
        message = "a product cannot show a span's background. Leave it out, or use extrude."
        raise OptionError(message, option="background")


def _has_background(value: Any, is_markup: bool) -> bool:
    if isinstance(value, Layout):
        return bool(len(value.highlights[0]))
    if isinstance(value, Span):
        return bool(value.options.background) or _has_background(value.text, is_markup)
    if isinstance(value, list | tuple):
        return any(_has_background(part, is_markup) for part in value)
    if is_markup and isinstance(value, str) and "</" in value:
        return _has_background(markup.parse(value), False)
    return False


def _parameters(function: Callable[..., Any]) -> tuple[str | None, list[str]]:
    """Return the name of the text's parameter, and those of the options that go by position."""
    signature = inspect.signature(function, eval_str=True)
    by_position = [
        parameter
        for parameter in signature.parameters.values()
        if parameter.kind in (_Parameter.POSITIONAL_ONLY, _Parameter.POSITIONAL_OR_KEYWORD)
    ]
    text = None
    if by_position and _is_text(by_position[0]):
        text = by_position.pop(0).name
    return text, [p.name for p in by_position if not _is_record(p.annotation)]


def _is_text(parameter: inspect.Parameter) -> bool:
    if parameter.annotation is _Parameter.empty:
        return parameter.default is _Parameter.empty or isinstance(parameter.default, str)
    return parameter.name == "text" or parameter.annotation in (str, Artwork)


def _is_record(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Options)


def _with_keyword_options(function: Callable[..., Any], text: str | None) -> inspect.Signature:
    """Return the function's signature, as if a `*` followed its text."""
    signature = inspect.signature(function, eval_str=True)
    parameters = [
        parameter if parameter.name == text else parameter.replace(kind=_Parameter.KEYWORD_ONLY)
        for parameter in signature.parameters.values()
        if parameter.kind not in (_Parameter.VAR_POSITIONAL, _Parameter.VAR_KEYWORD)
    ]
    return signature.replace(parameters=parameters)


def _with_cutting(signature: inspect.Signature) -> inspect.Signature:
    """Return the signature with a parameter for `CutOptions`, if it makes a piece to cut.

    A product that has an option of its own with one of their names is left to mean what it does.
    """
    if not _is_saved_as(signature, ".svg") or _names(signature) & declared(CutOptions).keys():
        return signature
    cutting = _Parameter(_CUTTING, _Parameter.KEYWORD_ONLY, annotation=CutOptions)
    return signature.replace(parameters=[*signature.parameters.values(), cutting])


def _with_compact(signature: inspect.Signature) -> inspect.Signature:
    """Return the signature with the option `compact`."""
    annotation = Annotated[bool, COMPACT]
    compact = _Parameter("compact", _Parameter.KEYWORD_ONLY, default=False, annotation=annotation)
    return signature.replace(parameters=[*signature.parameters.values(), compact])


def _is_saved_as(signature: inspect.Signature, suffix: str) -> bool:
    """Return whether a function makes a piece that can be saved with this suffix."""
    returned = signature.return_annotation
    is_wrapped = returned in (Mesh, Shape, Drawing) or not hasattr(returned, "SUFFIXES")
    return is_wrapped or (issubclass(returned, Piece) and suffix in returned.SUFFIXES)


def _names(signature: inspect.Signature) -> set[str]:
    """Return the names of a function's own options. Those of `CutOptions` are not its own."""
    own: set[str] = set()
    for parameter in signature.parameters.values():
        if not _is_record(parameter.annotation):
            own.add(parameter.name)
        elif not issubclass(parameter.annotation, CutOptions):
            own.update(declared(parameter.annotation))
    return own


def _as_piece(made: Any) -> Any:
    if isinstance(made, Piece):
        return made
    if isinstance(made, Mesh):
        return Piece(made)
    if isinstance(made, Shape):
        return Piece(letters=made, drawing=Drawing({"cut": made}))
    return Piece(drawing=made) if isinstance(made, Drawing) else made
