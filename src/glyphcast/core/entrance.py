"""Public functions, which take flat keywords and hand typed records to the code behind them.

    @entrance
    def extrude(text: Artwork, *, lettering: TextOptions, solid: SolidOptions) -> Mesh: ...

    extrude("Hi", size=20, depth=4)

A parameter that is annotated with an `Options` record stands for all of that record's fields. Any
other parameter with a default is an option by itself, whose kind comes from its annotation.
"""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, replace
from functools import wraps
from typing import Any, TypeVar, overload

from glyphcast.core.errors import OptionError
from glyphcast.core.inference import option_for
from glyphcast.core.options import Option, Options, declared, refuse_unknown

_Result = TypeVar("_Result")
_Parameter = inspect.Parameter


class Keywords:
    """All the keywords of one function or method, and the way from them to its arguments."""

    def __init__(
        self,
        records: Mapping[str, type[Options]],
        plain: Mapping[str, Option] | None = None,
        omit: Collection[str] = (),
        defaults: Mapping[str, Any] | None = None,
        unset: Mapping[str, str] | None = None,
    ) -> None:
        """Take the records by their parameters' names. The first to declare a keyword describes it.

        The keywords in `omit` are not taken. `defaults` take the place of the records' own, and
        `unset` says in words what a default of None stands for here.
        """
        self.records = dict(records)
        self.plain = dict(plain or {})
        self.defaults = dict(defaults or {})
        self.options = dict(self.plain)
        """Every option, by keyword, with the default that is in force here."""
        for record in self.records.values():
            for name, option in declared(record).items():
                if name not in omit:
                    self.options.setdefault(name, option)
        for name, default in self.defaults.items():
            if name in self.options:
                self.options[name] = replace(self.options[name], default=default)
        for name, words in (unset or {}).items():
            self.options[name] = replace(self.options[name], unset=words)
        self._required = [
            name for name, option in self.options.items() if option.default is MISSING
        ]
        self._rivals_of_defaults = {
            name: self.rivals(name) if name in self.options else [] for name in self.defaults
        }

    def parse(self, keywords: Mapping[str, Any]) -> dict[str, Any]:
        """Return each record and plain option by its parameter's name, or raise OptionError."""
        refuse_unknown(keywords, self.options)
        given = {name: value for name, value in keywords.items() if value is not None}
        self._refuse_at_odds(given)
        defaults = {
            name: value
            for name, value in self.defaults.items()
            if given.keys().isdisjoint(self._rivals_of_defaults[name])
        }
        for name in self._required:
            if name not in given:
                expects = self.options[name].kind.expects
                raise OptionError(f"{name} is needed. Give {expects}.", option=name)
        arguments: dict[str, Any] = {
            name: record.among(given, defaults) for name, record in self.records.items()
        }
        for name, option in self.plain.items():
            if name in given:
                arguments[name] = option.checked(name, given[name])
            elif option.default is not None:
                arguments[name] = option.checked(name, option.default)
        # This comes last, so that a value of the wrong kind is named before what it lacks.
        for name in self.unmet(given):
            wanted = " or ".join(need.replace("=", " ") for need in self.options[name].needs)
            raise OptionError(f"{name} goes with {wanted}. Give that too.", option=name)
        return arguments

    def rivals(self, name: str) -> list[str]:
        """Return the options that cannot be given together with this one."""
        others = [other for other, option in self.options.items() if name in option.excludes]
        return [*self.options[name].excludes, *others]

    def unmet(self, keywords: Mapping[str, Any]) -> list[str]:
        """Return those of the keywords that need another which is absent."""
        return [
            name
            for name, value in keywords.items()
            if value is not None and value is not False and self.lacks(name, keywords)
        ]

    def lacks(self, name: str, keywords: Mapping[str, Any]) -> bool:
        """Return whether this option needs another which is absent from the keywords."""
        needs = self.options[name].needs
        return bool(needs) and not any(self._is_met(need, keywords) for need in needs)

    def _is_met(self, need: str, keywords: Mapping[str, Any]) -> bool:
        name, _, choice = need.partition("=")
        value = keywords.get(name)
        if value is None:
            value = self.defaults.get(name)
        if not choice:
            return value is not None and value is not False
        if value is None and name in self.options:
            value = self.options[name].default
        return isinstance(value, str) and value.lower() == choice

    def _refuse_at_odds(self, given: Mapping[str, Any]) -> None:
        for name in given:
            for other in self.options[name].excludes:
                if other in given:
                    message = f"{other} and {name} cannot be given together. Give one of them."
                    raise OptionError(message, option=name)

    def parameters(self) -> list[inspect.Parameter]:
        """Return the keywords as `help()` and the type stubs show them."""
        parameters = []
        for name, option in self.options.items():
            annotation, default = option.kind.annotation, option.default
            if default is MISSING:
                default = _Parameter.empty
            else:
                annotation += " | None"
            parameters.append(
                _Parameter(
                    name, _Parameter.KEYWORD_ONLY, default=default, annotation=_Source(annotation)
                )
            )
        return parameters


class _Source(str):
    """An annotation as source text, which a signature shows without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


def keywords_of(function: Callable[..., Any]) -> Keywords:
    """Return the keywords of a function that `entrance` made."""
    keywords: Keywords = vars(function)["keywords"]
    return keywords


def is_entrance(function: Callable[..., Any]) -> bool:
    """Return whether `entrance` made this function."""
    return isinstance(getattr(function, "keywords", None), Keywords)


@overload
def entrance(function: Callable[..., _Result], /) -> Callable[..., _Result]: ...
@overload
def entrance(
    *,
    omit: Collection[str] = (),
    defaults: Mapping[str, Any] | None = None,
    unset: Mapping[str, str] | None = None,
) -> Callable[[Callable[..., _Result]], Callable[..., _Result]]: ...
def entrance(function: Callable[..., Any] | None = None, /, **changes: Any) -> Any:
    """Make a function or a method take its records' fields as keywords.

    Parameters before the `*` are passed on as they are. See `Keywords` for the rest.
    """
    if function is None:
        return lambda function: entrance(function, **changes)
    signature = inspect.signature(function, eval_str=True)
    leading, records, plain = [], {}, {}
    for name, parameter in signature.parameters.items():
        annotation = parameter.annotation
        if isinstance(annotation, type) and issubclass(annotation, Options):
            records[name] = annotation
        elif parameter.kind == _Parameter.KEYWORD_ONLY:
            plain[name] = option_for(parameter)
        else:
            leading.append(parameter)
    keywords = Keywords(records, plain, **changes)
    leading_names = [parameter.name for parameter in leading]

    @wraps(function)
    def public(*args: Any, **given: Any) -> Any:
        passed = {name: given.pop(name) for name in leading_names if name in given}
        return function(*args, **passed, **keywords.parse(given))

    vars(public)["keywords"] = keywords
    vars(public)["__signature__"] = signature.replace(parameters=leading + keywords.parameters())
    return public
