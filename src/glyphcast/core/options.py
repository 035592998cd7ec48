"""How options are declared: once, as the fields of a frozen record.

The keyword and its type, the flag, the design-file key, the table column, the studio's control and
the row in the reference all derive from the field.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from glyphcast.core.color import WHITE
from glyphcast.core.errors import OptionError, near_names
from glyphcast.core.kinds import ColorKind, Kind

NO_FLAG = "-"
"""The flag of an option that takes an object, which nobody can type."""


@dataclass(frozen=True)
class Option:
    """The declaration of one option."""

    kind: Kind
    help: str
    default: Any = None
    unset: str = ""
    """What a default of None stands for, in words."""
    flag: str = ""
    """The flag's name, where it is not the keyword with hyphens."""
    needs: tuple[str, ...] = ()
    """Options of which one must be given with this one, each as `name` or as `name=choice`."""
    excludes: tuple[str, ...] = ()
    """Options that say the same thing in another way, and so are refused with this one."""

    def optional(self) -> "Option":
        """Return the same option, with None as its default if it had none."""
        return replace(self, default=None) if self.default is MISSING else self

    def checked(self, name: str, value: Any) -> Any:
        """Return the value in its stored form, or raise OptionError."""
        return self.kind.checked(name, value)

    def parsed(self, name: str, typed: str) -> Any:
        """Return the value that a user means by this text, or raise OptionError."""
        try:
            value = self.kind.parse(typed)
            self.kind.check(value)
        except OptionError:
            raise
        except (ValueError, TypeError, OverflowError):
            message = f"{name} must be {self.kind.expects}, not {typed!r}."
            raise OptionError(message, option=name.lstrip("-").replace("-", "_")) from None
        return value


COLOR = Option(ColorKind(), "The colour, kept in every format but STL and DXF.")
KEY = Option(ColorKind(), "The background to leave out of a picture with no alpha, or none.", WHITE)


def option(
    kind: Kind,
    help: str,
    default: Any = None,
    *,
    unset: str = "",
    flag: str = "",
    needs: str | tuple[str, ...] = (),
    excludes: str | tuple[str, ...] = (),
) -> Any:
    """Return a field for an `Options` record. A default of `dataclasses.MISSING` requires a value.

    `unset` says in words what a default of None stands for. The option is refused unless one of
    `needs` is given too, and if one of `excludes` is.

    >>> magnets: int = option(kinds.Whole(1, 20), "How many pockets.", 2, needs="magnet")
    """
    return reused(Option(kind, help, default, unset, flag, _tuple(needs), _tuple(excludes)))


def _tuple(names: str | tuple[str, ...]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


def reused(declaration: Option, **changes: Any) -> Any:
    """Return a field for an option that is declared elsewhere, with any changes to it."""
    if changes:
        declaration = replace(declaration, **changes)
    return field(default=declaration.default, metadata={"option": declaration})


def _declared(record: Any) -> dict[str, Option]:
    return {item.name: item.metadata["option"] for item in fields(record)}


declared: Callable[[type], dict[str, Option]] = cache(_declared)
"""Return a record's options, by keyword."""


class Options:
    """The base of a frozen record of options, which checks every value as it is made.

    A function under `gc.product` that takes such a record takes each field as a keyword.

    >>> @dataclass(frozen=True)
    ... class CoasterOptions(gc.Options):
    ...     diameter: float = gc.option(gc.kinds.Number(20, 300), "In millimetres.", 90.0)
    """

    _given: tuple[str, ...] = ()
    _set: tuple[str, ...] = ()  # those that were given, and those that have an entrance's default

    def __post_init__(self) -> None:
        known = declared(type(self))
        values = {name: self.__dict__[name] for name in known}
        given = {name: value for name, value in values.items() if value is not known[name].default}
        self._take(given, {})

    @classmethod
    def among(cls, keywords: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Self:
        """Return the record of those keywords that it declares. A value of None is left out.

        `defaults` take the place of the record's own.
        """
        options = object.__new__(cls)  # The class holds the defaults; __init__ would copy them all.
        options._take(keywords, defaults or {})
        return options

    def _take(self, keywords: Mapping[str, Any], defaults: Mapping[str, Any]) -> None:
        """Check and store the values, and note which of them the caller gave."""
        known, values = declared(type(self)), self.__dict__
        given = []
        for name, value in keywords.items():
            if declaration := known.get(name):
                if value is None and declaration.default is not MISSING:
                    values.pop(name, None)
                else:
                    values[name] = declaration.checked(name, value)
                    given.append(name)
        stand_ins = [name for name in defaults if name in known and name not in given]
        for name in stand_ins:
            values[name] = known[name].checked(name, defaults[name])
        values["_given"] = tuple(given)
        values["_set"] = (*given, *stand_ins)
        self.check_together()

    def check_together(self) -> None:
        """Raise OptionError for options that are each valid, but at odds with each other."""

    @property
    def given(self) -> tuple[str, ...]:
        """The names of the options that the caller gave."""
        return self._given

    @property
    def keywords(self) -> dict[str, Any]:
        """The options that are not left to the record's defaults, to pass to another function."""
        return {name: getattr(self, name) for name in self._set}

    def replaced(self, **changes: Any) -> Self:
        """Return a copy with some options changed. None puts one back to its default."""
        refuse_unknown(changes, declared(type(self)))
        keywords = self.keywords
        given = {name: keywords.pop(name) for name in self._given}
        defaults = {name: value for name, value in keywords.items() if name not in changes}
        return self.among(given | changes, defaults)

    def over(self, defaults: Mapping[str, Any]) -> Self:
        """Return a copy with further defaults, but for those at odds with a given option."""
        known = declared(type(self))
        keywords = self.keywords
        given = {name: keywords.pop(name) for name in self._given}
        excluded = {other for name in given for other in known[name].excludes}
        for name in defaults.keys() & known.keys() - excluded:
            if given.keys().isdisjoint(known[name].excludes):
                keywords[name] = defaults[name]
        return self.among(given, keywords)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self.keywords.items())
        return f"{type(self).__name__}({values})"


def all_declared(records: Iterable[type[Options]]) -> dict[str, Option]:
    """Return the options of several records, by keyword."""
    return {name: option for record in records for name, option in declared(record).items()}


def refuse_unknown(keywords: Iterable[str], known: Collection[str]) -> None:
    """Raise OptionError for the first keyword that is not known."""
    for name in keywords:
        if name not in known:
            hint = near_names(name, known) or f" The options are {', '.join(known)}."
            raise OptionError(f"there is no option {name!r}.{hint}", option=name)
