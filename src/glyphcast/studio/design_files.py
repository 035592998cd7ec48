"""A work as a design file of the user's own, and such a file as a work.

The file's own keys say what `glyphcast build` makes. Its key `studio` has the rest of the
work: a table as it was typed or dropped, with its edits, and what the product has no use for now.
"""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

import orjson

from glyphcast.core.errors import DesignError, GlyphcastError, LimitError
from glyphcast.jobs import design_file
from glyphcast.jobs.bundle import Bundle, file_name, free_name
from glyphcast.jobs.design import Design
from glyphcast.jobs.plan import Plan
from glyphcast.jobs.rows import Template
from glyphcast.jobs.spelling import typed_as
from glyphcast.studio.batches.rows import Rows, pack_of, table_bytes
from glyphcast.studio.files import MAX_BYTES, FileStore, last_name
from glyphcast.studio.formats import format_in_force, suffix_of, usual_format
from glyphcast.studio.offered import HOLDERS, offered
from glyphcast.studio.order import Order, is_work

Work = dict[str, Any]


def saved(order: Order) -> tuple[str, bytes]:
    """Return the name and the bytes of the one file that holds a work."""
    format = format_in_force(order.make, order.table is not None, order.suffix)
    order = Order(order.work | {"format": suffix_of(format)}, order.files.store)
    design = order.named_design()
    rest = _unused(order, design)
    plan = Plan(
        format=format,
        picture={} if order.make == "render" else order.named["picture"],
        files={name: name for name in _files_in(order, rest)},
    )
    if order.table is not None:
        plan = _with_table(plan, order)
        rest |= {"table": order.table, "digest": _digest(plan.rows)}
    if rest:
        plan = replace(plan, studio=orjson.dumps(rest).decode())
    design = design.with_plan(plan)
    if not design.paths():
        return f"{order.stem}.toml", design.dumps(str)
    return order.stem + design_file.BUNDLE_SUFFIX, design.bundled(order.files.find)


def _unused(order: Order, design: Design) -> dict[str, Any]:
    """Return the text and the options that have no part in the design, as they were typed."""
    used = {"options": design.options, "picture": design.options, "batch": {}}
    if order.table is not None and pack_of(order):
        used["batch"] = {"pack": order.batch["pack"]}
    if order.make != "render":
        del used["picture"]
    unused: dict[str, Any] = {"text": order.work["text"] if order.text is None else ""}
    for holder, options in used.items():
        unused[holder] = {k: typed for k, typed in order.work[holder].items() if k not in options}
    return {name: part for name, part in unused.items() if part}


def _files_in(order: Order, unused: dict[str, Any]) -> list[str]:
    """Return the names of the files that options with no part in the design have."""
    names: list[str] = []
    for holder in HOLDERS:
        for name in unused.get(holder, ()):
            kind = offered(order.make, holder)[name].kind
            kind.relocated(order.named[holder][name], names.append)
    return names


def _with_table(plan: Plan, order: Order) -> Plan:
    """Return the plan with the corrected rows, and the files that they use or came from."""
    assert order.table is not None
    table, rows, names = order.table, Rows(order), []
    corrected = None
    with suppress(GlyphcastError):  # A table that is half typed is saved as it stands.
        corrected = table_bytes(order).decode().replace("\r\n", "\n")
        names = _files_in_rows(order, rows)

    if table["file"]:
        names.append(table["file"])
    files = plan.files | {name: last_name(name) for name in names}
    return replace(plan, rows=corrected, pack=pack_of(order), files=files)


def _files_in_rows(order: Order, rows: Rows) -> list[str]:
    """Return the names, as the cells have them, of the files that rows use."""
    names: dict[str, None] = {}

    def noted(name: str) -> str:
        order.files.find(name)
        names[name] = None
        return name

    design = order.named_design()
    template = Template(design, resolve=noted)
    for row in rows.table.rows:
        with suppress(GlyphcastError):  # It is a bad row, here and wherever it is built.
            template.filled(row)
    return list(names)


def _digest(rows: str | None) -> str:
    """Return what tells whether someone has edited the rows in the file since it was saved."""
    return hashlib.sha256((rows or "").strip().encode()).hexdigest()[:16]


class _Files:
    """Gives each file of a design a plain name, and stores those that came with it."""

    def __init__(self, bundle: Bundle | None, store: FileStore) -> None:
        self.bundle, self.store = bundle, store
        self.names: dict[str, str] = {}
        self.keys: dict[str, str] = {}

    def named(self, path: str) -> str:
        if path not in self.names:
            taken = [file_name(name) for name in self.names.values()]
            self.names[path] = name = last_name(free_name(file_name(path), taken))
            data = self.bundle.content(path) if self.bundle else None
            if data is not None and len(data) > MAX_BYTES:
                raise LimitError(f"{name} is over {MAX_BYTES >> 20} MiB. Use `glyphcast build`.")
            if data is not None:
                self.keys[name] = self.store.add(name, data)
        return self.names[path]


def opened(data: bytes, name: str, store: FileStore) -> dict[str, Any]:
    """Return a design file's `work`, the names of the files that are `missing`, and `notes`."""
    label = repr(file_name(name))
    text, bundle = design_file.opened(data, label)
    files = _Files(bundle, store)
    design = Design.loads(text, label)
    design.refuse_nested()
    design = design.moved(files.named)

    damaged = DesignError(f"{label}: the line that begins with studio is damaged. Remove it.")
    try:
        rest = orjson.loads(design.plan.studio or "{}")
        orjson.dumps(rest)  # It may be nested too deeply to be sent to the page.
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        raise damaged from None
    if not isinstance(rest, dict) or not is_work(work := _work_of(design, rest)):
        raise damaged
    for known_as, own_name in design.plan.files.items():
        if own_name in files.keys:
            files.keys[last_name(known_as)] = files.keys[own_name]
    work["files"] = files.keys

    notes = [f"{design.note}."] if design.note else []
    fields = Template(design).fields
    if fields and not design.plan:
        notes.append(f"To fill {{{fields[0]}}} from a list, drop a spreadsheet here.")
    missing = [name for name in files.names.values() if name not in files.keys]
    return {"work": work, "missing": missing, "notes": notes}


def _work_of(design: Design, rest: dict[str, Any]) -> Work:
    """Return the work, as yet with no files, of a design and of the `rest` that it holds."""
    plan = design.plan
    text = rest.get("text", "") if design.text is None else design.text
    work: Work = {"make": design.make, "text": text, "table": _table_of(plan, rest), "files": {}}
    for holder in HOLDERS:
        work[holder] = dict(rest[holder]) if isinstance(rest.get(holder), dict) else {}

    for name, value in design.options.items():
        holder = "options" if name in offered(design.make, "options") else "picture"
        if name not in offered(design.make, holder):
            raise DesignError(f"the studio has no option {name}. Use `glyphcast build`.")
        work[holder][name] = typed_as(design.declared[name], value)
    for name, value in plan.picture.items():
        work["picture"][name] = typed_as(offered(design.make, "picture")[name], value)
    if plan.pack:
        work["batch"]["pack"] = typed_as(offered(design.make, "batch")["pack"], plan.pack)

    is_film = design.make == "render" and "animate" in design.options
    work["format"] = plan.format or (".gif" if is_film else usual_format(design.make))
    return work


def _table_of(plan: Plan, rest: dict[str, Any]) -> dict[str, Any] | None:
    """Return the table as the studio had it, unless the file's rows have been edited since."""
    match rest:
        case {"table": {"typed": str(), "file": str() | None, "edits": dict()}, "digest": digest}:
            if digest == _digest(plan.rows):
                return dict(rest["table"])
    return None if plan.rows is None else {"typed": plan.rows, "file": None, "edits": {}}
