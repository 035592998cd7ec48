"""python benchmarks/everything.py [--no-peers] [--cpu] [WORD ...]: each feature, by each way in.

Every job runs on a small and on a large input, in fonts and texts that the other benchmarks do not
use. Then the scripts that have peers are run. With words, only the jobs or the sections that have
one of them in their name are. `--cpu` counts processor time, which suits a busy machine.

Times are in milliseconds:

- Library: `gc.build`, in a process that has made another small job of this kind.
- Command: a whole process, from its start to its end.
- Studio: a download from a running studio that has done the same. It checks no product.
- Batch: one row of `gc.batch`, in one process.
- Growth: the library's time for the large input, over that for a tenth of it. 10x is in proportion.
- Memory: the peak of the command on the large input.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import NamedTuple

import everything_inputs as inputs
import psutil
from everything_jobs import CALLS, DESIGNS, NAME
from harness import HERE, figure, print_table

import glyphcast as gc
from glyphcast.jobs.spelling import typed_as
from glyphcast.studio.offered import offered

sys.path.append(str(HERE.parent / "tests"))
import studio_server

COMMAND = Path(sys.executable).with_name("glyphcast")
PEERS = [
    *("solids", "facets", "svg", "layout", "curves", "signs", "keychain", "topper", "lightbox"),
    *("files", "drop", "balloon", "illusion", "live", "crowds", "pictures", "studio"),
]
ROWS = 3
WORST = 5


class Ways(NamedTuple):
    """Milliseconds for one input."""

    library: float
    command: float
    studio: float


class Result(NamedTuple):
    name: str
    small: Ways
    row: float | None  # It is None if the job has no text.
    size: str
    large: Ways
    growth: float
    megabytes: float

    def cells(self):
        small = [*map(figure, self.small), figure(self.row) if self.row else ""]
        large = [self.size, *map(figure, self.large)]
        return [self.name, *small, *large, f"{self.growth:.0f}x", f"{self.megabytes:,.0f}"]


HEADER = ["Job", "Small: library", "command", "studio", "batch"]
HEADER += ["Large input", "library", "command", "studio", "Growth", "Memory, MB"]


class Stopwatch:
    """Times a job by each way in."""

    def __init__(self, server, counts_cpu):
        self.server = server
        self.counts_cpu = counts_cpu

    def ms(self, call, cpu_clock=time.process_time):
        clock = cpu_clock if self.counts_cpu else time.perf_counter
        start = clock()
        call()
        return (clock() - start) * 1e3

    def library(self, design, suffix):
        with tempfile.TemporaryDirectory(dir=".") as folder:
            return self.ms(partial(gc.build, design, f"{folder}/a{suffix}"))

    def command(self, design, suffix):
        """Return milliseconds, and the peak in MB."""
        design.save("job.toml")
        with tempfile.TemporaryDirectory(dir=".") as folder:
            timed = ["/usr/bin/time", "-f", "%M", "-o", "peak", COMMAND]
            words = [*timed, "build", "job.toml", "-o", f"{folder}/a{suffix}"]
            run = partial(subprocess.run, words, stdout=subprocess.DEVNULL, check=True)
            ms = self.ms(run, lambda: os.times().children_user + os.times().children_system)
        return ms, int(Path("peak").read_text()) / 1e3

    def studio(self, design, suffix):
        is_flat_picture = suffix == ".png" and design.maker.can_be_drawn
        format = ".flat.png" if is_flat_picture else suffix
        work = studio_server.work(design.make, design.text or "", format)
        for path in design.paths():
            work["files"] |= self.server.upload(path, Path(path).read_bytes())
        for name, value in design.options.items():
            holder = "options" if name in offered(design.make, "options") else "picture"
            work[holder][name] = typed_as(design.declared[name], value)

        def download():
            answer = self.server.ask("download", {"work": work})
            assert isinstance(answer, bytes), answer

        return self.ms(download, self._studio_cpu)

    def _studio_cpu(self):
        server = psutil.Process(self.server.process.pid)
        return sum(sum(each.cpu_times()[:4]) for each in (server, *server.children(True)))

    def batch(self, design, suffix):
        """Return milliseconds a row, for names in the letters of the design's text."""
        if not design.text:
            return None
        letters = "".join(design.text.split())
        names = [name[: len(letters)] for name in inputs.names(ROWS, letters)]
        table, template = inputs.table(names), design.replaced(text="{name}")
        with tempfile.TemporaryDirectory(dir=".") as folder:

            def run():
                result = gc.batch(template, table, folder, format=suffix[1:], jobs=1)
                assert not result.failures, result.failures

            return self.ms(run) / ROWS


def measured(job, watch):
    def every_way(design):
        library = watch.library(design, job.suffix)
        command, peak = watch.command(design, job.suffix)
        return Ways(library, command, watch.studio(design, job.suffix)), peak

    # The studio keeps its last result, so both warm up on another input than the one that is timed.
    rehearsal, design = job.design(job.scale.small + 1), job.design(job.scale.small)
    watch.library(rehearsal, job.suffix)
    watch.studio(rehearsal, job.suffix)
    small, _ = every_way(design)
    row = watch.batch(design, job.suffix)
    tenth = watch.library(job.design(job.large // 10), job.suffix)
    large, peak = every_way(job.design(job.large))
    size = f"{job.large:,} {job.scale.unit}"
    return Result(f"{job.name} {job.suffix}", small, row, size, large, large.library / tenth, peak)


def call_cells(call, watch):
    sizes = NAME, NAME, call.large // 10, call.large
    _, small, tenth, large = (watch.ms(call.prepared(size)) for size in sizes)
    size = f"{call.large:,} {call.unit}"
    return [call.name, figure(small), size, figure(large), f"{large / tenth:.0f}x"]


def print_worst(results):
    def worst(value, unit):
        ranked = sorted(results, key=value, reverse=True)[:WORST]
        return [f"{each.name}: {value(each):,.0f}{unit}" for each in ranked]

    columns = {
        "Slowest small command": worst(lambda each: each.small.command, " ms"),
        "Slowest large command": worst(lambda each: each.large.command, " ms"),
        "Steepest growth": worst(lambda each: each.growth, "x"),
        "Most memory": worst(lambda each: each.megabytes, " MB"),
    }
    print("### The worst\n")
    print_table(list(columns), zip(*columns.values()))


def survey(words, watch):
    """Print a table for each section, and return the names of the jobs that failed."""
    failed, results = [], []

    def done(measure, title, jobs):
        """Yield what each job that is wanted gives. One that fails does not stop the others."""
        for job in jobs:
            if any(word.lower() in f"{title} {job.name}".lower() for word in words or [""]):
                print(job.name, file=sys.stderr)
                try:
                    yield measure(job, watch)
                except (gc.GlyphcastError, AssertionError, subprocess.CalledProcessError) as error:
                    failed.append(f"{job.name}: {error}")

    for title, jobs in DESIGNS.items():
        if section := list(done(measured, title, jobs)):
            print(f"### {title}\n")
            print_table(HEADER, [each.cells() for each in section])
            results += section
    if rows := list(done(call_cells, "In the library alone", CALLS)):
        print("### In the library alone\n")
        print_table(["Job", "Small", "Large input", "Large", "Growth"], rows)
    if len(results) > WORST:
        print_worst(results)
    return failed


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--cpu", action="store_true")
    asked = parser.parse_args()
    compileall.compile_dir(Path(gc.__file__).parent, quiet=1)  # as an installed package is
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        studio_server.running(Path(folder)) as server,
    ):
        failed = survey(asked.words, Stopwatch(server, asked.cpu))
    if not (asked.words or asked.no_peers):
        for script in PEERS:
            subprocess.run([sys.executable, HERE / f"{script}.py"], check=True)
    if failed:
        sys.exit("\n".join(["These jobs failed:", *failed]))


if __name__ == "__main__":
    main()
