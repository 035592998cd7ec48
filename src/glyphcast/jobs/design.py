"""A job as data, and its file."""

import copy
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from glyphcast.core.errors import DesignError, GlyphcastError, OptionError
from glyphcast.core.files import Destination, FilePath, FileResolver, as_path
from glyphcast.core.options import refuse_unknown
from glyphcast.jobs import design_file
from glyphcast.jobs.design_file import BUNDLE_SUFFIX
from glyphcast.jobs.plan import Plan
from glyphcast.jobs.registry import maker


class Design:
    """What to `make`, from what text, with which options.

    `make` is a command's name, or a product's function. An option that lacks its prerequisite is
    kept, since a table may supply that, and otherwise has no effect.

    >>> design = gc.Design("sign", "Olivia", hole=4)
    >>> design.save("keychain.toml")
    >>> design.result().save("keychain.3mf")
    """

    def __init__(
        self, make: str | Callable[..., Any], text: str | None = None, **options: Any
    ) -> None:
        self.maker = maker(make)
        self.make = self.maker.name
        self.declared = self.maker.options
        self.file: Path | None = None
        """The file that it was loaded from."""
        self.note = ""
        """Words for a report, if that file was not UTF-8."""
        self.plan = Plan()
        """What that file says of its format, its picture and its rows."""
        self._take(text, options)

    def _take(self, text: str | None, options: Mapping[str, Any]) -> None:
        if text is not None and not self.maker.takes_text:
            texts = self.maker.artwork_options or sorted(self.declared.keys() & {"chars"})
            remedy = f"must be given as {' and '.join(texts)}" if texts else "is not used"
            raise OptionError(f"the text of a {self.make} {remedy}.", option="text")
        if text is not None and not isinstance(text, str):
            message = f"the text of a {self.make} must be a string, in quotes."
            raise OptionError(message, option="text")
        refuse_unknown(options, self.declared)
        self.text = text
        self.options = {name: value for name, value in options.items() if value is not None}
        for name, value in self.options.items():
            self.declared[name].checked(name, value)

    def replaced(self, **changes: Any) -> "Design":
        """Return a copy with another `text`, or other options. None takes an option away."""
        other = copy.copy(self)
        other._take(changes.pop("text", self.text), self.options | changes)
        return other

    def with_plan(self, plan: Plan) -> "Design":
        """Return a copy with another `plan`."""
        other = copy.copy(self)
        other.plan = plan
        return other

    def result(self) -> Any:
        """Make what it describes, and return that, ready to be saved or drawn."""
        return self.maker.make(self.text, self.effective_options())

    def effective_options(self) -> dict[str, Any]:
        """Return the options, without those that lack a prerequisite."""
        idle = self.maker.without_effect(self.options)
        return {name: value for name, value in self.options.items() if name not in idle}

    def idle_notes(self) -> list[str]:
        """Return words for a report about each option that lacks its prerequisite."""
        return [
            f"{name} had no effect, since it goes with {self.maker.prerequisite_of(name)}"
            for name in self.maker.without_effect(self.options)
        ]

    def texts(self) -> dict[str, str]:
        """Return all that is lettered, by keyword: the text, or a logo's top and bottom."""
        texts = {"text": self.text}
        texts |= {name: self.options.get(name) for name in self.maker.artwork_options}
        return {name: text for name, text in texts.items() if isinstance(text, str)}

    def relocated(self, move: Callable[[str], Any]) -> dict[str, Any]:
        """Return the options, with `move` applied to the path of each file that they name."""
        return {
            name: self.declared[name].kind.relocated(value, move)
            for name, value in self.options.items()
        }

    def moved(self, move: FileResolver) -> "Design":
        """Return a copy with `move` applied to each path: in its options, markup and plan."""
        other = self.with_plan(self.plan.relocated(move))
        other.options = self.relocated(move)
        if self.options.get("markup"):
            from glyphcast.jobs import markup_files

            for name, text in self.texts().items():
                other.options[name] = markup_files.relocated(text, move)
            other.text = other.options.pop("text", None)
        return other

    def paths(self) -> list[str]:
        """Return the path of each file that it names, in its options, markup and plan."""
        found: list[str] = []

        def noted(path: str) -> str:
            found.append(path)
            return path

        self.moved(noted)
        return list(dict.fromkeys(found))

    def with_markup_resolved(self, resolve: FileResolver) -> "Design":
        """Return a copy whose markup names only files that `resolve` has found."""
        if not self.options.get("markup"):
            return self
        from glyphcast.jobs import markup_files

        texts = {name: markup_files.resolved(text, resolve) for name, text in self.texts().items()}
        return self.replaced(**texts)

    @classmethod
    def load(cls, path: FilePath) -> "Design":
        """Read a `.toml` file, whose paths count from its folder, or a `.glyphcast` file."""
        file, label = as_path(path), repr(os.fspath(path))
        data, bundle = design_file.opened(design_file.bytes_of(file, label), label)
        design = cls.loads(data, label)
        design.file = file
        if bundle is None:
            return design.moved(within(file.parent))
        design.refuse_nested()
        return design.moved(bundle.unpacked)

    @classmethod
    def loads(cls, data: bytes, label: str) -> "Design":
        """Read a design's TOML, leaving its paths as they are. Messages call it `label`."""
        typed, note = design_file.parsed(data, label)
        try:
            make, text, options, plan = design_file.contents(typed)
            design = cls(make, text, **options).with_plan(plan)
            for path in design.paths():
                if "\0" in path:
                    raise DesignError(f"{path!r} is not a file's path. Remove the \\u0000 from it.")
        except GlyphcastError as error:
            raise DesignError(f"{label}: {error}", option=error.option) from None
        design.note = note
        return design

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write it, and return the file's path in a list.

        A `.toml` file has paths that count from its folder. A `.glyphcast` file holds the files.
        """
        destination = Destination.of(path, force)
        file = destination.path
        design_file.check_suffix(file)
        if file.suffix.lower() == BUNDLE_SUFFIX:
            data = self.bundled()
        else:
            data = self.dumps(design_file.relative_to(file))
        return destination.write({file: lambda opened: opened.write(data)})

    def dumps(self, move: FileResolver) -> bytes:
        """Return the bytes of its TOML, with `move` applied to each path."""
        if not isinstance(self.maker.reference, str):
            raise DesignError(
                f"a design file cannot hold the function {self.make}. List that in its package, "
                "under the entry-point group glyphcast.products."
            )
        moved = self.moved(move)
        return design_file.written(self.make, moved.text, moved.options, moved.plan)

    def bundled(self, find: FileResolver = str) -> bytes:
        """Return the bytes of a `.glyphcast` file. Each path is read where `find` says."""
        from glyphcast.jobs.bundle import Packer

        self.refuse_nested()
        packer = Packer()
        return packer.archive(self.dumps(lambda path: packer.add(path, find(path))))

    def refuse_nested(self) -> None:
        """Raise DesignError if it draws another design file, whose files would be left behind."""
        if self.make == "render" and "design" in self.options:
            raise DesignError(
                "this design draws another, and so can only be built from a .toml file. "
                "Use that other design, with the options of this one under [picture]."
            )

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Design({self.make!r}, {self.text!r}{options})"


def within(folder: Path) -> FileResolver:
    """Return a resolver for paths that count from this folder, with either kind of slash."""
    base = folder.resolve()
    return lambda path: os.path.join(base, os.path.expanduser(path.replace("\\", "/")))


def as_design(design: Design | FilePath) -> Design:
    """Return the design itself, or the one that a file holds."""
    return design if isinstance(design, Design) else Design.load(design)


def inputs_of(design: Design) -> list[str]:
    """Return the paths of the files that a design names, and those of a design that it draws."""
    paths = design.paths()
    if design.maker.uses_opengl and (drawn := design.options.get("design")):
        paths += Design.load(drawn).paths()
    return paths
