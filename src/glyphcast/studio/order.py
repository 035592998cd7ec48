"""What the page asks for, checked: the state of one tab."""

import re
from typing import Any

from glyphcast.core.errors import (
    DesignError,
    FontError,
    GlyphcastError,
    LimitError,
    OptionError,
    PictureError,
    TextError,
)
from glyphcast.core.kinds import Switch
from glyphcast.core.options import declared
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.design import Design
from glyphcast.jobs.registry import maker
from glyphcast.jobs.rows import Template
from glyphcast.jobs.spelling import as_call, as_command, as_python, given_options, typed_as
from glyphcast.studio.tabs import TABS, options_of
from glyphcast.studio.uploads import Uploads, last_name, plain_name

MAX_TEXT, MAX_ROWS = 20_000, 2000
_PICTURES = ("center", "ring_image", "image", "texture", "cutout")


class ControlError(OptionError):
    def __init__(self, control: str, message: str) -> None:
        super().__init__(message)
        self.control = control


class Order:
    """`named` has the options as a user would give them, and `options` with uploads' true paths."""

    def __init__(self, given: Any, uploads: Uploads) -> None:
        self.uploads, self.named, self.options = uploads, dict[str, Any](), dict[str, Any]()
        try:
            self.tab, self.text, typed = given["tab"], given.get("text"), dict(given["options"])
            self.make, _, suffix = given["output"].partition(".")
            self.suffix, self.table, self.table_file = (
                f".{suffix}",
                given.get("table") or "",
                given.get("table_file"),
            )
            texts = self.text or "", self.table, self.table_file or ""
            "".join(texts).encode()
            sound = self.suffix in TABS[self.tab].outputs[self.make]
            sound &= isinstance(self.text, str) == (TABS[self.tab].text is not None)
        except (KeyError, TypeError, ValueError, AttributeError):
            sound = False
        if not sound:
            raise OptionError("the studio does not understand this request. Reload the page.")
        if len(self.text or "") > MAX_TEXT:
            raise ControlError(
                "text", f"the studio takes {MAX_TEXT:,} characters. Use the command."
            )
        for name, value in typed.items():
            try:
                self._take(name, value)
            except GlyphcastError as error:
                raise ControlError(name, str(error).removeprefix("--")) from None
        for name in self.options.keys() & {"image", "cutout"}:
            if name not in maker(self.make).OPTIONS:
                raise ControlError(name, f"{name} cannot be saved in this format. Choose another.")
            self.text = None

    def _take(self, name: str, typed: Any) -> None:
        if (option := options_of(self.tab).get(name)) is None:
            raise OptionError(f"the studio has no option {name!r} here. Use the command.")
        words = isinstance(typed, list) and typed and all(isinstance(w, str) for w in typed)
        if not (isinstance(typed, bool) if isinstance(option.kind, Switch) else words):
            raise OptionError(f"{name} must be {option.kind.expects}.")
        if words and sum(map(len, typed)) > MAX_TEXT:
            raise LimitError(f"{name} is over {MAX_TEXT:,} characters long. Use the command.")
        (value,) = given_options({name: typed}, {name: option}).values()
        self.named[name] = option.kind.relocated(value, last_name)
        self.options[name] = option.kind.relocated(value, self.uploads.find)

    def taken(self, make: str, named: bool = False) -> dict[str, Any]:
        """Those of the options that bear on what this maker makes."""
        given, module = self.named if named else self.options, maker(make)
        found = {name: value for name, value in given.items() if name in module.OPTIONS}
        if make != "render":
            return found
        if self.suffix == ".png":
            found.pop("animate", None)
        return {name: found[name] for name in module.bearing(found)}

    def design(self, named: bool = False) -> Design:
        return Design(self.make, self.text, **self.taken(self.make, named))

    def unsaved(self) -> list[str]:
        """What is set, but has no place in the design."""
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
        return "tags" if self.tab == "batch" else "-".join(filter(None, words)) or self.make

    def spelled(self) -> dict[str, str]:
        options, taken = self.taken(self.make, True), maker(self.make).OPTIONS
        if self.tab != "batch":
            path = self.stem + self.suffix
            command = as_command(self.make, self.text, options, taken, "-o", path)
            python = as_python(self.make, self.text, options, path)
        else:
            table, known = last_name(self.table_file or "table.csv"), declared(BatchOptions)
            command = as_command("sign", self.text, options, taken, "--save-design", "tag.toml")
            command += "\n" + as_command(
                "batch", None, self.packing, known, "tag.toml", table, "-o", "tags"
            )
            python = f"tag = {as_call('Design', 'sign', self.text, **options)}\n"
            python += as_call("batch", table, "tags", **self.packing).replace("(", "(tag, ", 1)
            if not self.table_file:
                command, python = (
                    f"# Save the table as {table}.\n{code}" for code in (command, python)
                )
        return {"command": command, "python": f"import glyphcast as gc\n\n{python}"}


def opened(design: Design) -> dict[str, Any]:
    """The other way: a design as the state of a tab."""
    tab = next((name for name, tab in TABS.items() if design.make in tab.outputs), None)
    if design.make == "sign" and Template(design).fields:
        tab = "batch"
    if tab is None or (unknown := design.options.keys() - options_of(tab).keys()):
        what = f"option {min(unknown)}" if tab else design.make
        raise DesignError(f"the studio has no {what}. Use `glyphcast build` for this design.")
    options = {k: typed_as(design.declared[k], v) for k, v in design.relocated(last_name).items()}
    suffix = ".gif" if "animate" in options else TABS[tab].outputs[design.make][0]
    text = None if TABS[tab].text is None else design.text or ""
    return {"tab": tab, "text": text, "options": options, "output": design.make + suffix}


def control_of(error: GlyphcastError, given: Any) -> str | None:
    """The control that a message is most likely about."""
    if isinstance(error, ControlError):
        return error.control
    names = list(given.get("options") or ()) if isinstance(given, dict) else []
    if isinstance(error, PictureError):
        return next((name for name in _PICTURES if name in names), None)
    for kind, control in (
        (FontError, "font"),
        (TextError, "text"),
        (DesignError, given and "table"),
    ):
        if isinstance(error, kind):
            return control
    return next((word for word in re.findall(r"\w+", str(error)) if word in names), None)
