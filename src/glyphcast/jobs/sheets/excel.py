"""A value of an Excel workbook, XLSX or XLS, as its cell's number format shows it."""

import datetime
import re
from contextlib import suppress
from typing import Any

from xlfmt import format_value

from glyphcast.jobs.sheets.sheet import EMPTY, Cell

# Excel shows these built-in formats, known by their numbers, as the reader's country writes them.
_DATE, _TIME = "yyyy-mm-dd", "h:mm:ss"
_COUNTRY_FORMATS = {
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), _DATE),
    **dict.fromkeys(range(32, 36), _TIME),
    22: f"{_DATE} hh:mm",
}
_SYSTEM_DATE = re.compile(r"\[\$-(F800|x-sysdate)\]", re.IGNORECASE)
_LANGUAGE = re.compile(r"\[\$-(?:[0-9A-F]*?([0-9A-F]{1,4})|([a-z]{2,3}-[\w-]+))\]", re.IGNORECASE)
_LITERAL = r'"[^"]*"|\[[^]]*\]|[\\_*].'  # the parts of a code whose letters stand for nothing
_LITERAL_OR_NAME = re.compile(rf"{_LITERAL}|(m{{3,4}}|d{{3,4}})", re.IGNORECASE)
_LITERAL_OR_DOT = re.compile(rf"{_LITERAL}|(?<=[dmyhs])(\.)(?!0)", re.IGNORECASE)
# A calendar other than the Gregorian, by its number beside the language's; or Chinese numerals.
_OTHER_COUNTING = re.compile(r"\[\$-[0-9A-F]*0[3-8][0-9A-F]{4}\]|\[DBNum", re.IGNORECASE)
_ICU_NAMES = {"mmm": "MMM", "mmmm": "MMMM", "ddd": "EEE", "dddd": "EEEE"}


def formatted(value: Any, code: str, format_id: int, from_1904: bool) -> Cell:
    """Return the cell that holds this value, under the format with this `code` and number.

    `from_1904` says that the workbook counts days from 1904, as old ones from a Mac do.
    """
    if value is None:
        return EMPTY
    if isinstance(value, str) and "@" not in code:
        return Cell(value)
    if isinstance(value, datetime.timedelta):
        value = value / datetime.timedelta(days=1)
    if _SYSTEM_DATE.search(code):
        code = _DATE
    code = _COUNTRY_FORMATS.get(format_id, code)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    number = value if is_number else None
    if is_number and code.lower() in ("general", "@") and value % 1 == 0:
        return Cell(f"{value:.15g}", number)  # a telephone number is not cut to 4.9E+12
    if isinstance(value, str) or not _counts_otherwise(code):
        with suppress(ValueError, ArithmeticError, LookupError):
            shown = format_value(value, _plain_code(code, value, from_1904), from_1904)
            return Cell(str(shown), number)
    fault = f"has a format that glyphcast cannot apply, {code}. Choose another, or type it as text."
    return Cell(str(value), number, fault)


def _counts_otherwise(code: str) -> bool:
    """Return whether a code asks for other numerals or years, such as those of Japan's eras."""
    letters = re.sub(_LITERAL, "", code).lower().replace("general", "")
    return bool(_OTHER_COUNTING.search(code)) or "g" in letters or "bb" in letters


def _plain_code(code: str, value: Any, from_1904: bool) -> str:
    """Return the code without what xlfmt misreads: a language, and the bare dots of dd.mm.yyyy."""
    code = _LITERAL_OR_DOT.sub(lambda token: r"\." if token[1] else token[0], code)
    return _LANGUAGE.sub("", _with_local_names(code, value, from_1904))


def _with_local_names(code: str, value: Any, from_1904: bool) -> str:
    """Return the code with its month and weekday spelled out, if it names their language.

    `[$-407]d. mmmm` is German, and becomes `[$-407]d. "Januar"`.
    """
    language = _LANGUAGE.search(code)
    if language is None or isinstance(value, str):
        return code
    import icu

    locale = icu.Locale(int(language[1], 16) if language[1] else language[2])
    if locale.getLanguage() in ("", "en"):
        return code

    def spelled(token: re.Match[str]) -> str:
        if token[1] is None:
            return token[0]
        day = datetime.datetime.fromisoformat(format_value(value, _DATE, from_1904) + "T12:00Z")
        names = icu.SimpleDateFormat(_ICU_NAMES[token[1].lower()], locale)
        names.setCalendar(icu.GregorianCalendar(icu.TimeZone.getGMT()))
        return f'"{names.format(day.timestamp())}"'

    return _LITERAL_OR_NAME.sub(spelled, code)
