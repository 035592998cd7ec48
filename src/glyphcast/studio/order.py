"""What the page asks for, checked: the state of one tab."""

import re
from typing import Any

from glyphcast.core.errors import (
    DesignError,
    FontError,
    GlyphcastError,
    LimitError,
    OptionError,
    TextError,
)
from glyphcast.core.options import declared
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.design import Design
from glyphcast.jobs.registry import BUILT_IN, maker
from glyphcast.jobs.rows import Template
from glyphcast.jobs.spelling import as_call, as_command, as_python, given_options, typed_as
from glyphcast.rendering.request import bearing
from glyphcast.studio.tabs import FUNCTIONS, all_tabs, options_of
from glyphcast.studio.uploads import Uploads, last_name, plain_name

MAX_TEXT, MAX_ROWS = 20_000, 2000
_IN_PLACE_OF_TEXT = {"image", "cutout"}
_CONTROLS = ((FontError, "font"), (TextError, "text"), (DesignError, "table"))


class Order:
    """`named` has the options as a user would give them, and `options` with uploads' true paths."""

    def __init__(self, given: Any, uploads: Uploads) -> None:
        self.uploads = uploads
        self.named: dict[str, Any] = {}
        self.options: dict[str, Any] = {}
        try:
            self.tab_name, self.text = given["tab"], given.get("text")
            self.tab, typed = all_tabs()[self.tab_name], dict(given["options"])
            self.make, _, ending = given["output"].rpartition(".")
            self.suffix = f".{ending}"
            self.table, self.table_file = given.get("table") or "", given.get("table_file")
            "".join([self.text or "", self.table, self.table_file or ""]).encode()
            is_sound = self.suffix in self.tab.outputs[self.make]
            is_sound &= isinstance(self.text, str) == (self.tab.text is not None)
        except (KeyError, TypeError, ValueError, AttributeError):
            is_sound = False
        if not is_sound:
            raise OptionError("the studio does not understand this request. Reload the page.")
        if len(self.text or "") > MAX_TEXT:
            message = f"the studio takes {MAX_TEXT:,} characters. Use the command."
            raise OptionError(message, option="text")
        self.maker = maker(self.make)
        for name, value in typed.items():
            try:
                self._take(name, value)
            except GlyphcastError as error:
                raise OptionError(str(error).removeprefix("--"), option=name) from None
        if self.maker.takes_artwork or self.tab.is_live:
            for name in self.options.keys() & _IN_PLACE_OF_TEXT:
                if name not in self.maker.options:
                    message = f"{name} cannot be saved in this format. Choose another."
                    raise OptionError(message, option=name)
                self.text = None

    def _take(self, name: str, typed: Any) -> None:
        if (option := options_of(self.tab_name).get(name)) is None:
            raise OptionError(f"the studio has no option {name!r} here. Use the command.")
        words = isinstance(typed, list) and typed and all(isinstance(w, str) for w in typed)
        if not (isinstance(typed, bool) if option.kind.control == "switch" else words):
            raise OptionError(f"{name} must be {option.kind.expects}.")
        if words and sum(map(len, typed)) > MAX_TEXT:
            raise LimitError(f"{name} is over {MAX_TEXT:,} characters long. Use the command.")
        (value,) = given_options({name: typed}, {name: option}).values()
        self.named[name] = option.kind.relocated(value, last_name)
        self.options[name] = option.kind.relocated(value, self.uploads.find)

    def taken(self, make: str, named: bool = False) -> dict[str, Any]:
        """Return those of the options that bear on what this product makes."""
        given, product = self.named if named else self.options, maker(make)
        found = {name: value for name, value in given.items() if name in product.options}
        if not product.uses_opengl:
            return found
        if self.suffix == ".png":
            found.pop("animate", None)
        return {name: found[name] for name in bearing(found)}

    def design(self, make: str | None = None) -> Design:
        """Return the design to make, in which every file is an upload."""
        make = make or self.make
        design = Design(make, self.text, **self.taken(make))
        if self.tab.takes_table:
            return design  # Its markup is resolved in each row, once the fields are filled.
        return design.with_markup_resolved(self.uploads.find)

    def design_to_save(self) -> Design:
        """Return the design with files called by their names alone."""
        return Design(self.make, self.text, **self.taken(self.make, named=True))

    def unsaved(self) -> list[str]:
        """Return the options that are set, but have no place in the design."""
        return [name for name in self.named if name not in self.taken(self.make)]

    @property
    def packing(self) -> dict[str, Any]:
        own = {name: self.options[name] for name in declared(BatchOptions) if name in self.options}
        if not self.table_file:  # a typed table has neither
            own = {name: own[name] for name in own if name not in ("sheet", "encoding")}
        return {"format": self.suffix[1:]} | own

    @property
    def stem(self) -> str:
        start = (self.text or self.named.get("top") or self.make)[:32].replace("/", " ")
        words = re.split("[_.-]+", plain_name(start.replace("\\", " ")))
        return "tags" if self.tab.takes_table else "-".join(filter(None, words)) or self.make

    def spelled(self) -> dict[str, str]:
        """Return the command and the Python that make the same file."""
        options, taken = self.design_to_save().effective_options(), self.maker.options
        if not self.tab.takes_table:
            path = self.stem + self.suffix
            command = as_command(self.make, self.text, options, taken, "-o", path)
            has_function = self.make in BUILT_IN and options.keys().isdisjoint({"image", "letters"})
            function = FUNCTIONS.get(self.make, self.make) if has_function else None
            python = as_python(self.make, function, self.text, options, path)
        else:
            table, known = last_name(self.table_file or "table.csv"), declared(BatchOptions)
            command = as_command(self.make, self.text, options, taken, "--save-design", "tag.toml")
            command += "\n" + as_command(
                "batch", None, self.packing, known, "tag.toml", table, "-o", "tags"
            )
            python = f"tag = {as_call('Design', self.make, self.text, **options)}\n"
            python += as_call("batch", table, "tags", **self.packing).replace("(", "(tag, ", 1)
            if not self.table_file:
                command, python = (
                    f"# Save the table as {table}.\n{code}" for code in (command, python)
                )
        return {"command": command, "python": f"import glyphcast as gc\n\n{python}"}


def opened(design: Design) -> dict[str, Any]:
    """Return a design as the state of a tab. Its files are called by their names alone."""
    tabs = {name: tab for name, tab in all_tabs().items() if design.make in tab.outputs}
    has_fields = bool(Template(design).fields)
    name = min(tabs, key=lambda name: tabs[name].takes_table != has_fields, default=None)
    if name is None or (unknown := design.options.keys() - options_of(name).keys()):
        what = f"option {min(unknown)}" if name else design.make
        raise DesignError(f"the studio has no {what}. Use `glyphcast build` for this design.")
    values = design.relocated(last_name)
    options = {key: typed_as(design.declared[key], value) for key, value in values.items()}
    tab = tabs[name]
    suffix = ".gif" if tab.is_live and "animate" in options else tab.outputs[design.make][0]
    text = None if tab.text is None else design.text or ""
    return {"tab": name, "text": text, "options": options, "output": design.make + suffix}


def control_of(error: GlyphcastError) -> str | None:
    """Return the control at fault: the error's option, or else the one for its class."""
    by_class = (control for kind, control in _CONTROLS if isinstance(error, kind))
    return error.option or next(by_class, None)
