"""How options are declared: once, as fields of a frozen dataclass a stage.

The keyword, the flag, the help and the row in the reference all derive from the field.
"""

import math
import numbers
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from glyphcast.core.confinement import folder, permit
from glyphcast.core.errors import OptionError, near_names


class Kind:
    """The values that an option takes. `check` and `parse` raise built-in errors on others."""

    expects: str  # completes "size must be ..."
    metavar: str

    def check(self, value: Any) -> Any:
        """The value in its stored form."""
        raise TypeError

    def checked(self, name: str, value: Any) -> Any:
        """The same, with a message for the user if it is not one."""
        try:
            checked = self.check(value)
            if folder.get():
                self.relocated(value, permit)
            return checked
        except OptionError:
            raise
        except (ValueError, TypeError, OverflowError):
            raise OptionError(f"{name} must be {self.expects}, not {repr(value)[:80]}.") from None

    def parse(self, typed: str) -> Any:
        """The value that a user means by this text."""
        return typed

    def takes(self, value: Any) -> bool:
        try:
            self.checked("", value)
        except OptionError:
            return False
        return True

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        """The value, with `move` applied to the path of any file that it names."""
        return value

    def merge(self, values: list[Any]) -> Any:
        """What a flag given several times means."""
        return values[-1]


class Number(Kind):
    metavar = "N"

    def __init__(self, low: float, high: float, *, zero: bool = False) -> None:
        self.low, self.high, self.zero = low, high, zero
        self.expects = f"{'0, or ' if zero else ''}a number from {low:g} to {high:g}"

    def check(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, float | int | numbers.Real):
            raise TypeError
        number = float(value)
        if not (self.low <= number <= self.high or (self.zero and number == 0)):
            raise ValueError
        return number

    def parse(self, typed: str) -> float:
        return float(typed)


class Whole(Number):
    def __init__(self, low: int, high: int) -> None:
        super().__init__(low, high)
        self.expects = f"a whole number from {low} to {high}"

    def check(self, value: Any) -> int:
        number = super().check(value)
        if number != math.floor(number):
            raise ValueError
        return int(number)

    def parse(self, typed: str) -> int:
        return int(typed)


class Choice(Kind):
    metavar = "NAME"

    def __init__(self, *names: str) -> None:
        self.names = names
        self.expects = "one of " + ", ".join(names)

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or value.lower() not in self.names:
            raise ValueError
        return value.lower()


class Switch(Kind):
    expects = "true or false"

    def check(self, value: Any) -> bool:
        if value not in (True, False):
            raise TypeError
        return bool(value)

    def parse(self, typed: str) -> bool | None:
        return {"true": True, "false": False}.get(typed.lower())


class Words(Kind):
    expects = "text"
    metavar = "NAME"

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise TypeError
        return value


class File(Kind):
    expects = "a file's path"
    metavar = "FILE"

    def check(self, value: Any) -> Any:
        return os.fspath(value)

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        return move(os.fspath(value)) if isinstance(value, str | os.PathLike) else value


class Tags(Kind):
    """OpenType tags with a number each, stored as sorted pairs."""

    metavar = "TAG=N"

    def __init__(self, number: Number, example: str, bare: int | None = None) -> None:
        self.number, self.bare = number, bare
        self.expects = f"tags of up to four letters with a number each, such as {example}"

    def check(self, value: Any) -> tuple[tuple[str, float], ...]:
        pairs = dict(value)
        if not all(isinstance(t, str) and t.isascii() and 0 < len(t) < 5 for t in pairs):
            raise ValueError
        return tuple(sorted((tag, self.number.check(n + 0)) for tag, n in pairs.items()))

    def parse(self, typed: str) -> dict[str, float | None]:
        items = (item.partition("=") for item in typed.split(","))
        return {tag.strip(): self.number.parse(n) if sign else self.bare for tag, sign, n in items}

    def merge(self, values: list[Any]) -> dict[str, float]:
        return {tag: number for value in values for tag, number in value.items()}


class Listed(Kind):
    """One or more of a kind. They are typed with commas between, or by repeating the flag."""

    def __init__(self, each: Kind, separator: str = r",(?![^(]*\))") -> None:
        self.each, self.separator = each, separator
        self.expects, self.metavar = f"a list, each {each.expects}", each.metavar

    def check(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = self.parse(value)
        elif type(value) not in (list, tuple):
            value = [value]
        return tuple(map(self.each.check, value))

    def parse(self, typed: str) -> list[str]:
        return [item.strip() for item in re.split(self.separator, typed) if item.strip()]

    def merge(self, values: list[Any]) -> list[Any]:
        return [item for items in values for item in items]


class Extent(Kind):
    expects = "a width and a height, such as 60x20"
    metavar = "WxH"

    def __init__(self, side: Number | None = None, what: str = "") -> None:
        self.side = side or LENGTH
        if side:
            self.expects = f"{what}, each {side.expects}"

    def check(self, value: Any) -> tuple[float, float]:
        width, height = map(self.side.check, value)
        return width, height

    def parse(self, typed: str) -> list[float]:
        return list(map(float, typed.lower().replace("×", "x").split("x")))


class Vector(Kind):
    expects = "three numbers, such as 0,0,1"
    metavar = "X,Y,Z"

    def check(self, value: Any) -> tuple[float, float, float]:
        x, y, z = map(SIGNED_LENGTH.check, value)
        return x, y, z

    def parse(self, typed: str) -> list[float]:
        return list(map(float, typed.split(",")))


LENGTH = Number(1e-9, 1e9)
LENGTH_OR_ZERO = Number(1e-9, 1e9, zero=True)
SIGNED_LENGTH = Number(-1e9, 1e9)
ANGLE = Number(-3600, 3600)
SPAN = Number(0.001, 360)
SIDE = Choice("top", "bottom")

NO_FLAG = "-"  # as the flag of an option that takes an object


@dataclass(frozen=True)
class Option:
    kind: Kind
    help: str
    default: Any
    unset: str = ""  # what a default of None stands for
    flag: str = ""  # where it is not the keyword with hyphens

    def optional(self) -> "Option":
        """The same, with None as the default if there was none."""
        return replace(self, default=None) if self.default is MISSING else self

    def checked(self, name: str, value: Any) -> Any:
        return self.kind.checked(name, value)

    def parsed(self, name: str, typed: str) -> Any:
        try:
            value = self.kind.parse(typed)
            self.kind.check(value)
        except OptionError:
            raise
        except (ValueError, TypeError, OverflowError):
            raise OptionError(f"{name} must be {self.kind.expects}, not {typed!r}.") from None
        return value


def option(kind: Kind, help: str, default: Any = None, *, unset: str = "", flag: str = "") -> Any:
    """A field of an `Options` dataclass. A default of `dataclasses.MISSING` makes it required."""
    return reused(Option(kind, help, default, unset, flag))


def reused(declaration: Option) -> Any:
    """A field for an option that is declared apart, because a function takes it too."""
    return field(default=declaration.default, metadata={"option": declaration})


def _declared(stage: Any) -> dict[str, Option]:
    return {item.name: item.metadata["option"] for item in fields(stage)}


declared: Callable[[type], dict[str, Option]] = cache(_declared)
"""A stage's options, by keyword."""


class Options:
    """Base of the frozen dataclasses of options. Checks every value on construction."""

    def __post_init__(self) -> None:
        self._take(dict(self.__dict__))

    @classmethod
    def among(cls, keywords: Mapping[str, Any]) -> Self:
        """From those of the keywords that belong to this stage."""
        options = object.__new__(cls)  # the class holds the defaults; __init__ would copy them all
        options._take(keywords)
        return options

    def _take(self, keywords: Mapping[str, Any]) -> None:
        known = declared(self.__class__)
        for name, value in keywords.items():
            if (declaration := known.get(name)) and value is not declaration.default:
                unset = value is None and declaration.default is not MISSING
                self.__dict__[name] = (
                    declaration.default if unset else declaration.checked(name, value)
                )
        self.check_together()

    def check_together(self) -> None:
        """Refuse options that are each valid, but at odds."""


def all_declared(stages: tuple[type[Options], ...]) -> dict[str, Option]:
    return {name: option for stage in stages for name, option in declared(stage).items()}


def refuse_unknown(keywords: Iterable[str], known: Collection[str]) -> None:
    for name in keywords:
        if name not in known:
            hint = near_names(name, known) or f" The options are {', '.join(known)}."
            raise OptionError(f"there is no option {name!r}.{hint}")
