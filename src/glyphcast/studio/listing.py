"""The command and the Python that make the same file as a download."""

from typing import Any, NamedTuple

from glyphcast.core.options import declared
from glyphcast.jobs import shell
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.build import inputs_of
from glyphcast.jobs.design import Design
from glyphcast.jobs.registry import BUILT_IN, maker
from glyphcast.jobs.spelling import as_call, as_command, as_python
from glyphcast.jobs.staging import picture_keywords
from glyphcast.studio.delivery import Delivery
from glyphcast.studio.order import Order

TABLE_NAME = "table.csv"
_IMPORT = "import glyphcast as gc\n\n"
# Only the product `mesh` takes these, and `gc.extrude` does not.
_NOT_FOR_EXTRUDE = {"letters", "compact"}


class Listing(NamedTuple):
    """Code to run in a folder that holds the `files` and, for a batch, the `table`."""

    command: str
    python: str
    files: list[str]
    table: str | None = None
    """The rows as they were corrected, to be saved as `TABLE_NAME`."""


def listing_of(delivery: Delivery) -> Listing:
    """Return the code for a download. It calls files by their names alone."""
    order = delivery.order
    design = order.named_design()
    design = Design(design.make, design.text, **design.effective_options())
    if order.table is not None:
        return _of_batch(order, design)
    if delivery.is_staged and order.make != "render":
        return _of_picture(delivery, design)
    path = delivery.file_name
    python = as_python(design.make, _function_for(delivery), design.text, design.options, path)
    command = _command(design, "-o", path)
    return Listing(command, _IMPORT + python, _files_of(order, design))


def _function_for(delivery: Delivery) -> str | None:
    """Return the public function that makes the file, or None if it takes `gc.build` to."""
    order = delivery.order
    is_traced = order.maker.takes_artwork and order.text is None
    if order.make not in BUILT_IN or is_traced:
        return None
    if order.make != "mesh":
        return order.make
    is_plain = delivery.kind.takes != "drawing" and _NOT_FOR_EXTRUDE.isdisjoint(order.options)
    takes_all = order.options.keys() <= maker("render").options.keys()
    return "extrude" if is_plain and takes_all else None


def _of_picture(delivery: Delivery, design: Design) -> Listing:
    """Return the code that makes a solid, and then draws it."""
    path, saved = delivery.file_name, f"{delivery.order.stem}.toml"
    keywords = picture_keywords(delivery.order.named["picture"])
    drawing = Design("render", design=saved, **keywords)
    command = [_command(design, "--save-design", saved), _command(drawing, "-o", path)]
    python = [_assignment(design), f"{_call_on_design('render', **keywords)}.save({path!r})"]
    files = _files_of(delivery.order, design, Design("render", **keywords))
    return Listing("\n".join(command), _IMPORT + "\n".join(python), files)


def _of_batch(order: Order, design: Design) -> Listing:
    from glyphcast.studio.batches import pack_of, table_bytes

    folder, saved = order.stem, f"{order.make}.toml"
    how: dict[str, Any] = {"format": order.suffix[1:]}
    if pack_of(order):
        how["pack"] = order.batch["pack"]
    running = as_command("batch", None, how, declared(BatchOptions), "-o", folder)
    running = running.replace("batch", shell.joined(["batch", saved, TABLE_NAME]), 1)
    command = [_command(design, "--save-design", saved), running]
    python = [_assignment(design), _call_on_design("batch", TABLE_NAME, folder, **how)]
    table = table_bytes(order).decode()
    files = _files_of(order, design, table=table)
    return Listing("\n".join(command), _IMPORT + "\n".join(python), files, table)


def _command(design: Design, *last: str) -> str:
    return as_command(design.make, design.text, design.options, design.declared, *last)


def _assignment(design: Design) -> str:
    texts = [] if design.text is None else [design.text]
    return f"design = {as_call('Design', design.make, *texts, **design.options)}"


def _call_on_design(function: str, *given: Any, **options: Any) -> str:
    """Return a call whose first argument is the variable `design`."""
    rest = as_call(function, *given, **options).removeprefix(f"gc.{function}(")
    return f"gc.{function}(design{', ' if given or options else ''}{rest}"


def _files_of(order: Order, *designs: Design, table: str = "") -> list[str]:
    """Return the names of the files that options, markup and cells refer to."""
    names = {path for design in designs for path in inputs_of(design)}
    texts = [table, *(text for design in designs for text in design.texts().values())]
    names.update(name for name in order.files.keys if any(name in text for text in texts))
    return sorted(name.removeprefix("./") for name in names)
