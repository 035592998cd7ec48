"""Options as they are typed; and a design as the command, or the Python, that makes it."""

from collections.abc import Mapping
from dataclasses import MISSING
from typing import Any

from glyphcast.core.options import Option
from glyphcast.jobs import shell

Typed = bool | list[str]
"""A switch, or what follows a flag each time that it is given."""


def flag_of(name: str, option: Option) -> str:
    return "--" + (option.flag or name).replace("_", "-")


def default_of(option: Option) -> str:
    """Return the default as a user would type it, or "" if there is none."""
    if option.default is None or option.default is MISSING or option.default == ():
        return option.unset
    typed = typed_as(option, option.default)
    return str(typed).lower() if isinstance(typed, bool) else typed[0]


def given_options(typed: Mapping[str, Any], taken: Mapping[str, Option]) -> dict[str, Any]:
    """Return the keywords that flags stand for. A flag given twice adds up, or the last wins."""
    keywords = {}
    for name, option in taken.items():
        if isinstance(value := typed.get(name), list):
            values = [option.parsed(flag_of(name, option), text) for text in value]
            keywords[name] = option.kind.merge(values)
        elif value is not None:
            keywords[name] = value
    return keywords


def typed_as(option: Option, value: Any) -> Typed:
    """Return what a user would type for a value that a design file can hold."""
    if isinstance(value, bool):
        return value
    return [value] if isinstance(value, str) else option.kind.spelled(value)


def as_command(
    make: str, text: str | None, options: Mapping[str, Any], taken: Mapping[str, Option], *last: str
) -> str:
    """Return the command that makes this, for this system's shell."""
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
        return shell.joined(["glyphcast", make, *words])
    if "\\n" in text:  # which the command would take for a line break
        return shell.piped(text, shell.joined(["glyphcast", make, "--text-file", "-", *words]))
    text = text.replace("\n", "\\n")
    return shell.joined(
        ["glyphcast", make, *([*words, "--", text] if text[:1] == "-" else [text, *words])]
    )


def as_call(function: str, *given: Any, **options: Any) -> str:
    def literal(value: Any) -> str:
        return repr(value).removesuffix(".0") if isinstance(value, float) else repr(value)

    arguments = [
        *map(repr, given),
        *(f"{name}={literal(value)}" for name, value in options.items()),
    ]
    return f"gc.{function}({', '.join(arguments)})"


def as_python(
    make: str, function: str | None, text: str | None, options: Mapping[str, Any], path: str
) -> str:
    """Return Python that makes this: a call of the public `function`, or else of `gc.build`."""
    texts = [] if text is None else [text]
    if function is None:
        return f"gc.build({as_call('Design', make, *texts, **options)}, {path!r})"
    return f"{as_call(function, *texts, **options)}.save({path!r})"
