"""What the page asks about, checked: the work that the user has open.

`page/work.js` describes the same record as the page holds it.
"""

import re
from typing import Any

from glyphcast.core.errors import GlyphcastError, LimitError, OptionError
from glyphcast.core.windows import not_a_device
from glyphcast.jobs.design import Design
from glyphcast.jobs.registry import maker
from glyphcast.jobs.spelling import given_options
from glyphcast.rendering.request import bearing
from glyphcast.studio.files import Files, FileStore, last_name, plain_name
from glyphcast.studio.offered import HOLDERS, Holder, offered

MAX_TEXT = 20_000
NOT_UNDERSTOOD = "the studio does not understand this request. Reload the page."
_IN_PLACE_OF_TEXT = {"image", "cutout"}
_STEM_LENGTH = 32


class Order:
    """A work whose every value has been checked.

    `options`, `picture` and `batch` hold keywords with the true paths of their files. `named`
    holds the same three, with files called as the user knows them.
    """

    def __init__(self, work: Any, store: FileStore) -> None:
        if not is_work(work):
            raise OptionError(NOT_UNDERSTOOD)
        self.work: dict[str, Any] = work
        self.make: str = work["make"]
        self.maker = maker(self.make)
        self.suffix: str = work["format"]
        self.table: dict[str, Any] | None = work["table"]
        """The rows of a batch, or None if the work is one piece."""
        self.files = Files(store, work["files"])

        self.named: dict[Holder, dict[str, Any]] = {holder: {} for holder in HOLDERS}
        self.options, self.picture, self.batch = (self._taken(holder) for holder in HOLDERS)

        if len(work["text"]) > MAX_TEXT:
            message = f"the studio takes {MAX_TEXT:,} characters. Use the command."
            raise OptionError(message, option="text")
        takes_picture = self.maker.takes_artwork or self.make == "render"
        has_picture = takes_picture and not _IN_PLACE_OF_TEXT.isdisjoint(self.options)
        self.text: str | None = work["text"] if self.maker.takes_text and not has_picture else None

    def _taken(self, holder: Holder) -> dict[str, Any]:
        """Return the keywords that one part of the work stands for, and note them in `named`."""
        keywords = {}
        for name, typed in self.work[holder].items():
            try:
                value = self._value(holder, name, typed)
                kind = offered(self.make, holder)[name].kind
                self.named[holder][name] = kind.relocated(value, last_name)
                keywords[name] = kind.relocated(value, self.files.find)
            except GlyphcastError as error:
                raise OptionError(str(error).removeprefix("--"), option=name) from None
        return keywords

    def _value(self, holder: Holder, name: str, typed: bool | list[str]) -> Any:
        option = offered(self.make, holder).get(name)
        if option is None:
            raise OptionError(f"the studio has no option {name!r} here. Use the command.")
        if isinstance(typed, bool) != (option.kind.control == "switch") or typed == []:
            raise OptionError(f"{name} must be {option.kind.expects}.")
        if isinstance(typed, list) and sum(map(len, typed)) > MAX_TEXT:
            raise LimitError(f"{name} is over {MAX_TEXT:,} characters long. Use the command.")
        return given_options({name: typed}, {name: option})[name]

    def design(self) -> Design:
        """Return the design to make, in which every file is one that the studio was given."""
        design = self._design(self.options, self.picture)
        if self.table is not None:
            return design  # Its markup is resolved in each row, once the fields are filled.
        return design.with_markup_resolved(self.files.find)

    def named_design(self) -> Design:
        """Return the design with its files called by their names alone."""
        return self._design(self.named["options"], self.named["picture"])

    def _design(self, options: dict[str, Any], picture: dict[str, Any]) -> Design:
        if self.make != "render":
            return Design(self.make, self.text, **options)
        keywords = options | picture
        return Design(self.make, self.text, **{name: keywords[name] for name in bearing(keywords)})

    @property
    def stem(self) -> str:
        """The name of a downloaded file, without its suffix."""
        if self.table is not None:
            return "batch"
        texts = self.named_design().texts().values()
        start = next(filter(None, texts), self.make)[:_STEM_LENGTH]
        words = re.split("[_.-]+", plain_name(re.sub(r"[/\\]", " ", start)))
        return not_a_device("-".join(filter(None, words)) or self.make)


def is_work(work: Any) -> bool:
    """Return whether a request's JSON has the form of a work. Its values may still be wrong."""
    match work:
        case {
            "make": str(),
            "text": str(),
            "format": str(),
            "options": dict(),
            "picture": dict(),
            "batch": dict(),
            "table": dict() | None,
            "files": dict(keys),
        }:
            values = [typed for holder in HOLDERS for typed in work[holder].values()]
            return all(map(_is_typed, values)) and _are_words(list(keys.values()))
    return False


def _is_typed(value: Any) -> bool:
    return isinstance(value, bool) or _are_words(value)


def _are_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)
