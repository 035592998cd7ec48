"""A piece for each row of a table."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from glyphcast.core.entrance import entrance
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.core.files import FilePath, FileResolver, as_path
from glyphcast.core.kinds import Extent, Switch, Whole, Words
from glyphcast.core.options import Options, option, reused
from glyphcast.core.threads import tell
from glyphcast.font.font import Font
from glyphcast.io.formats import FORMATS, format_of, suffixes
from glyphcast.jobs.beds import Bed
from glyphcast.jobs.cut_sheets import CutSheets
from glyphcast.jobs.design import Design, as_design, inputs_of
from glyphcast.jobs.journal import Finished, digest
from glyphcast.jobs.outcome import BatchResult as BatchResult
from glyphcast.jobs.output import InTheWayError, OutputFolder, job_name
from glyphcast.jobs.own_rows import own_files, own_table
from glyphcast.jobs.pools import pool
from glyphcast.jobs.registry import Make, maker
from glyphcast.jobs.rows import Template
from glyphcast.jobs.staging import fitted
from glyphcast.jobs.table import Row, Table, read_table
from glyphcast.jobs.worker import Attached, Job, Lacks, Made, Parcel, packed, work
from glyphcast.text.decode import ENCODING

_CHUNK = 8  # rows to a task


@dataclass(frozen=True, eq=False, repr=False)
class BatchOptions(Options):
    format: str | None = option(
        Words(), "The files' suffix.", unset="stl, or png if it makes no solid"
    )
    pack: tuple[float, float] | None = option(
        Extent(), "Pack the pieces onto build plates, or sheets to cut, of this size."
    )
    sheet: str | None = option(
        Words(), "The sheet of a workbook to read.", unset="the one that it opens on"
    )
    encoding: str | None = reused(ENCODING)
    force: bool = option(Switch(), "Replace files that this batch did not write.", False)
    jobs: int | None = option(Whole(1, 1024), "Local processes.", unset="one a core")
    scheduler: str | None = option(Words(), "The address of a Dask scheduler to use instead.")


@dataclass
class _Task:
    """A row on its way. One with no `job` needs no worker: it has failed, or is finished."""

    number: int
    job: bytes = b""
    files: dict[str, bytes] = field(default_factory=dict)
    fonts: dict[str, Font] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # those known before it is made
    outcome: Any = None


@entrance
def batch(
    design: Design | FilePath | Callable[..., Any],
    table: FilePath | None,
    folder: FilePath,
    executor: Executor | None = None,
    *,
    options: BatchOptions,
) -> BatchResult:
    """Make a piece for every row that can be made, and return what became of each row.

    Pieces that an earlier run of this batch finished are kept, and those that no row asks for any
    more are removed. A bad row is listed in `failures`; a bad table raises `DesignError`.

    With None for the table, it makes the rows that the design's file holds. That file's `format`
    and `pack` are the defaults.

    In place of a design it takes a product's function. The text is then in the column that is
    named like the function's first parameter.

    >>> result = gc.batch("tag.toml", "guests.xlsx", "tags", sheet="Friday", format="3mf")
    """
    if callable(design):
        parameter = maker(design).text_parameter
        design = Design(design, f"{{{parameter.name}}}" if parameter else None)
    design = as_design(design)
    how = _as_planned(design, options)
    design = fitted(design, FORMATS[suffix_for(design, how)])
    if table is not None:
        return run_batch(design, table, folder, how, executor)
    source = design.file or "rows"
    return run_batch(design, source, folder, how, executor, own_files(design), own_table(design))


def _as_planned(design: Design, how: BatchOptions) -> BatchOptions:
    """Return the options with the format and the bed of the design's file, where they can apply."""
    plan = design.plan
    if how.format is None and plan.suffix in design.maker.suffixes:
        how = how.replaced(format=plan.suffix)
    if how.pack is None and plan.pack:
        with suppress(OptionError):
            packed_how = how.replaced(pack=plan.pack)
            suffix_for(design, packed_how)
            return packed_how
    return how


def run_batch(
    design: Design,
    table: FilePath,
    folder: FilePath,
    how: BatchOptions,
    executor: Executor | None = None,
    resolve: FileResolver | None = None,
    read: Table | None = None,
) -> BatchResult:
    """Do as `batch` does.

    If `resolve` is given, it finds the files that rows and markup name. If `read` is, it holds the
    table's rows, and the file is not opened.
    """
    suffix = suffix_for(design, how)
    source, out = as_path(table), as_path(folder)
    template = Template(design, source.parent, resolve)
    read = read or read_table(table, template.fields, how.sheet, how.encoding)
    template.check(read.rows[0])

    job = job_name(out, design, source, read.sheet, suffix, bool(how.pack))
    inputs: set[str | Path] = {source, *inputs_of(design), *template.files_named(read.rows)}
    if design.file:
        inputs.add(design.file)
    output = OutputFolder(out, job, inputs, how.force)
    format_of(out / f"piece{suffix}", design.maker.suffixes)
    table_note = read.note and f"{os.fspath(table)} was {read.note}"
    result = BatchResult(
        left_out=read.left_out,
        sheet=read.sheet,
        other_sheets=read.other_sheets,
        encoding=read.encoding,
        notes=[*filter(None, (design.note, table_note)), *template.hints(read.unused_headings)],
    )
    _Run(template, read.rows, output, suffix, how, result).make(executor)
    result.removed = output.prune(result.files)
    return result


def suffix_for(design: Design, how: BatchOptions) -> str:
    """Return the suffix of the files, or raise `OptionError` if they cannot be made as asked."""
    usable = list(design.maker.suffixes)
    usual = next((suffix for suffix in (".stl", ".png") if suffix in usable), usable[0])
    suffix = "." + (how.format or usual).lower().lstrip(".")
    if suffix not in usable:
        raise OptionError(
            f"format must be one of {_listed(usable)}, not {how.format!r}.", option="format"
        )
    if not how.pack:
        return suffix
    if FORMATS[suffix].takes == "drawing" and hasattr(design.maker.result_class, "drawing_for"):
        return suffix
    if not design.maker.can_be_packed or design.options.get("parts"):
        message = "only a piece for printing, such as a sign, and without parts, can be packed."
        raise OptionError(message, option="pack")
    packable = [each for each in suffixes(("solid", "nodes", "drawing")) if each in usable]
    if suffix not in suffixes(("solid", "nodes")):
        raise OptionError(
            f"pack lays pieces on a bed, and cannot pack {suffix[1:]} files. "
            f"Leave out pack for a file a row, or use one of {_listed(packable)}.",
            option="pack",
        )
    return suffix


def _can_be_sent(make: Make) -> bool:
    """Return whether another process can be told of this product. It cannot of a closure."""
    try:
        pickle.dumps(make)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _is_unknown_to_workers(make: Make) -> bool:
    """Return whether this is the running script's own product, and our processes will lack it."""
    if getattr(make, "__module__", None) != "__main__":
        return False
    from glyphcast.jobs.processes import workers_know_the_script

    return not workers_know_the_script()


def _listed(endings: list[str]) -> str:
    return ", ".join(suffix[1:] for suffix in endings)


@dataclass
class _Run:
    template: Template
    rows: list[Row]
    output: OutputFolder
    suffix: str
    how: BatchOptions
    result: BatchResult

    def make(self, executor: Executor | None) -> None:
        most = self.how.jobs or os.cpu_count() or 1
        jobs = min(most, -(-len(self.rows) // _CHUNK))
        product, scheduler = self.template.design.maker, self.how.scheduler
        if product.uses_opengl:  # That uses every core, and must not be forked.
            jobs = 1
        if _is_unknown_to_workers(product.reference):
            jobs = 1
        if not _can_be_sent(product.reference):
            jobs, executor, scheduler = 1, None, None
        given = nullcontext((executor, most)) if executor else None
        tasks = (self._task(row, nth) for nth, row in enumerate(self.rows, 1))
        try:
            with given or pool(jobs, scheduler) as (workers, width):
                done = self._outcomes(workers, width, tasks)
                if self.how.pack:
                    self._pack(done, self.how.pack)
                else:
                    self._write(done)
        except BrokenExecutor:
            raise GlyphcastError(
                "a worker died, perhaps for lack of memory. Run again to resume, with fewer jobs."
            ) from None

    def _task(self, row: Row, nth: int) -> _Task:
        task = _Task(row.number)
        try:
            design = self.template.filled(row)
            product = design.maker
            text, options = product.laid_out(design.text, design.effective_options())
            options = {
                name: design.declared[name].kind.relocated(value, Attached)
                for name, value in options.items()
            }
            name = self.template.stem(row, nth, len(self.rows)) + self.suffix
            job = Job(product.name + product.revision, text, options, name, bool(self.how.pack))
            sent = packed(job, task.files, task.fonts)
        except GlyphcastError as error:
            return _Task(row.number, outcome=error)
        task.remarks = [*self.template.remarks(row), *design.idle_notes()]
        finished = None if self.how.pack else self.output.finished(digest([sent]))
        if finished:
            return _Task(row.number, remarks=task.remarks, outcome=finished)
        task.job = sent
        return task

    def _outcomes(self, workers: Executor, width: int, tasks: Iterator[_Task]) -> Iterator[_Task]:
        """Return the rows that were made, in order. Only a few chunks are under way at a time."""

        def sent(chunk: list[_Task], lacking: Iterable[str] = ()) -> Future[Any]:
            fonts = {name: font for task in chunk for name, font in task.fonts.items()}
            files = {name: data for task in chunk for name, data in task.files.items()}
            attached = {name: pickle.dumps(fonts[name]) for name in lacking}
            jobs = [task.job for task in chunk if task.job]
            make = self.template.design.maker.reference
            return workers.submit(work, Parcel(make, jobs, files, attached), set(fonts))

        chunks = iter(lambda: list(islice(tasks, _CHUNK)), [])
        waiting: deque[tuple[list[_Task], Future[Any]]] = deque()
        seen = 0
        while True:
            waiting += ((chunk, sent(chunk)) for chunk in islice(chunks, 2 * width - len(waiting)))
            if not waiting:
                return
            chunk, future = waiting.popleft()
            lacking: set[str] = set()
            while isinstance(answer := future.result(), Lacks):  # the next may be another worker
                lacking |= answer.fonts
                future = sent(chunk, lacking)
            answers = iter(answer)
            for task in chunk:
                if task.job:
                    task.outcome = next(answers)
                if isinstance(task.outcome, GlyphcastError):
                    self.result.failures[task.number] = str(task.outcome)
                else:
                    yield task
                seen += 1
                tell("Making", seen, len(self.rows))

    def _write(self, done: Iterator[_Task]) -> None:
        for task in done:
            made: Made | Finished = task.outcome
            if isinstance(made, Finished):
                self._keep(made)
            else:
                try:
                    written = self.output.write(digest([task.job]), made.files, made.remarks)
                except InTheWayError as error:
                    self.result.failures[task.number] = str(error)
                    continue
                self.result.files += written.files
            self._remark(task)

    def _pack(self, done: Iterator[_Task], size: tuple[float, float]) -> None:
        new_bed = CutSheets if FORMATS[self.suffix].takes == "drawing" else Bed
        bed: Any = new_bed(size)
        number = 1
        jobs: list[bytes] = []
        for task in done:
            try:
                parts = bed.turned_to_fit(task.outcome.parts)
            except GlyphcastError as error:
                self.result.failures[task.number] = str(error)
                continue
            if not bed.add(parts):
                self._save(bed, number, jobs)
                bed, number, jobs = new_bed(size), number + 1, []
                bed.add(parts)
            if isinstance(bed, Bed):
                bed.slicer, bed.compact = task.outcome.slicer, task.outcome.compact
            jobs.append(task.job)
            self._remark(task)
        if jobs:
            self._save(bed, number, jobs)

    def _save(self, bed: Bed | CutSheets, number: int, jobs: list[bytes]) -> None:
        name = f"plate-{number:03}{self.suffix}"
        plate = digest([repr((name, self.how.pack)).encode(), *jobs])
        if finished := self.output.finished(plate):
            self._keep(finished)
            return
        self.result.files += self.output.write(plate, bed.files(name), []).files

    def _keep(self, finished: Finished) -> None:
        self.result.files += finished.files
        self.result.kept += len(finished.files)

    def _remark(self, task: _Task) -> None:
        remarks = list(dict.fromkeys([*task.remarks, *task.outcome.remarks]))
        if remarks:
            self.result.remarks[task.number] = remarks
