"""Options as they are typed; and a design as the command, or the Python, that makes it."""

import shlex
from collections.abc import Mapping
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.kinds import Extent, Listed
from glyphcast.core.options import Option
from glyphcast.extrusion.curves.options import PathKind
from glyphcast.font.options import FontsKind

Typed = bool | list[str]
"""A switch, or what follows a flag each time that it is given."""

_FUNCTIONS = {"mesh": "extrude"}


def flag_of(name: str, option: Option) -> str:
    return "--" + (option.flag or name).replace("_", "-")


def default_of(option: Option) -> str:
    """The default as a user would type it, or "" if there is none."""
    if option.default is None or option.default == ():
        return option.unset
    typed = typed_as(option, option.default)
    return str(typed).lower() if isinstance(typed, bool) else typed[0]


def given_options(typed: Mapping[str, Any], taken: Mapping[str, Option]) -> dict[str, Any]:
    """The keywords that the flags stand for. A flag given twice adds up if it can, or else wins."""
    keywords = {}
    for name, option in taken.items():
        if isinstance(value := typed.get(name), list):
            values = [option.parsed(flag_of(name, option), text) for text in value]
            keywords[name] = option.kind.merge(values)
        elif value is not None:
            keywords[name] = value
    return keywords


def repeats(option: Option) -> bool:
    """Does its flag list things, by being given again?"""
    return isinstance(option.kind, Listed | FontsKind)


def typed_as(option: Option, value: Any) -> Typed:
    """The other way, for what a design file can hold."""
    kind = option.kind
    if isinstance(value, bool):
        return value
    if isinstance(value, Mapping):
        return [",".join(f"{tag}={_word(number)}" for tag, number in value.items())]
    if not isinstance(value, list | tuple):
        return [_word(value)]
    if isinstance(kind, PathKind):
        return ["M" + " ".join(",".join(map(_word, point)) for point in value)]
    if repeats(option):
        return list(map(_word, value)) or ["none"]
    if kind.metavar in ("COLOR", "NAME"):
        return [_word(value)]
    if kind.metavar == "TAG=N":
        return typed_as(option, dict(value))
    return [("x" if isinstance(kind, Extent) else ",").join(map(_word, value))]


def _word(value: Any) -> str:
    if isinstance(value, list | tuple):
        return Color(*value).hex if Color(*value).alpha else "none"
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def as_command(
    make: str, text: str | None, options: Mapping[str, Any], taken: Mapping[str, Option], *last: str
) -> str:
    """For a POSIX shell."""
    words = []
    for name, value in options.items():
        flag, typed = flag_of(name, taken[name]), typed_as(taken[name], value)
        if isinstance(typed, bool):
            words.append(flag if typed else f"--no-{flag[2:]}")
            continue
        for word in typed:
            words += [f"{flag}={word}"] if word.startswith("-") else [flag, word]
    words += last
    if text is None:
        return shlex.join(["glyphcast", make, *words])
    if "\\n" in text:  # which the command would take for a line break
        piped = shlex.join(["glyphcast", make, "--text-file", "-", *words])
        return f"printf %s {shlex.quote(text)} | {piped}"
    text = text.replace("\n", "\\n")
    return shlex.join(
        ["glyphcast", make, *([*words, "--", text] if text[:1] == "-" else [text, *words])]
    )


def as_call(function: str, *given: Any, **options: Any) -> str:
    def literal(value: Any) -> str:
        return _word(value) if isinstance(value, float) else repr(value)

    arguments = [
        *map(repr, given),
        *(f"{name}={literal(value)}" for name, value in options.items()),
    ]
    return f"gc.{function}({', '.join(arguments)})"


def as_python(make: str, text: str | None, options: Mapping[str, Any], path: str) -> str:
    texts = [] if text is None else [text]
    if make == "mesh" and options.keys() & {"image", "letters"}:
        return f"gc.build({as_call('Design', make, *texts, **options)}, {path!r})"
    return f"{as_call(_FUNCTIONS.get(make, make), *texts, **options)}.save({path!r})"
