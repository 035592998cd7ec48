"""The option that a plainly annotated parameter stands for, such as `diameter: float = 90`."""

import inspect
import os
from dataclasses import MISSING
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from glyphcast.core import kinds
from glyphcast.core.color import Color
from glyphcast.core.options import NO_FLAG, Option

_BY_TYPE: dict[Any, kinds.Kind] = {
    bool: kinds.Switch(),
    int: kinds.Whole(-(10**9), 10**9),
    float: kinds.SIGNED_LENGTH,
    str: kinds.Words(),
    Color: kinds.ColorKind(),
    tuple[float, float]: kinds.Point(),
    tuple[float, float, float]: kinds.Vector(),
}


def option_for(parameter: inspect.Parameter) -> Option:
    """Return the option for a parameter, by its annotation or else by its default's type.

    `Annotated` may add a kind, a sentence of help, or a whole `Option`.
    """
    annotation = parameter.annotation
    extras: list[Any] = []
    default = MISSING if parameter.default is parameter.empty else parameter.default
    if get_origin(annotation) is Annotated:
        annotation, *extras = get_args(annotation)
    if annotation is parameter.empty:
        annotation = type(default)
    for extra in extras:
        if isinstance(extra, Option):
            return extra
    kind = next((extra for extra in extras if isinstance(extra, kinds.Kind)), None)
    kind = kind or _kind_for(annotation)
    help = next((extra for extra in extras if isinstance(extra, str)), "")
    return Option(kind, help, default, flag=NO_FLAG if isinstance(kind, kinds.Anything) else "")


def _kind_for(annotation: Any) -> kinds.Kind:
    origin, members = get_origin(annotation), get_args(annotation)
    if annotation in _BY_TYPE:
        return _BY_TYPE[annotation]
    if origin is Literal and all(isinstance(member, str) for member in members):
        return kinds.Choice(*members)
    if origin in (Union, UnionType):
        found = [_kind_for(member) for member in members if member is not NoneType]
        typable = [kind for kind in found if not isinstance(kind, kinds.Anything)]
        # Of `str | Path` the path says more, and of `int | float` the float takes more.
        return max(typable or found, key=lambda kind: type(kind) not in (kinds.Words, kinds.Whole))
    if origin is list or (origin is tuple and members[1:] == (...,)):
        return kinds.Listed(_kind_for(members[0]))
    if isinstance(annotation, type) and issubclass(annotation, os.PathLike):
        return kinds.File(annotation)
    return kinds.Anything()
