"""python tools/fuzz.py [--cases N] [--seed N] [--keep FOLDER] [KIND ...]: is damage met calmly?

Each case is a damaged copy of a sound input. It runs under a cap on memory and time, and must give
a result or a GlyphcastError with a message of one line: never another exception, a crash or a hang.
Some cases are only spelled another way, and must give the same result as the sound input.
"""

import argparse
import io
import os
import random
import resource
import signal
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import fuzz_damage as damage
import fuzz_samples as samples
import fuzz_uses as uses
from fontTools import subset
from fontTools.ttLib import TTFont
from openpyxl import Workbook
from PIL import Image

import glyphcast as gc
from glyphcast.jobs import plan, registry

CPU_SECONDS, SECONDS, BYTES = 10, 120, 2**30  # for one case
TEXT = "Agé8 fi"
WEB = Path(__file__).parents[1] / "tests/node_modules"


class Kind(NamedTuple):
    """One kind of input."""

    make: Callable[[], bytes]  # its sound bytes
    use: Callable[[str], Any]  # It takes a path, and may return what it has read.
    damage: Callable[[bytes, random.Random], bytes] = damage.bytewise
    is_xml: bool = False  # or a ZIP of it, and so can be spelled another way


def font(path, text=TEXT, flavor=None):
    cut, options = TTFont(path, fontNumber=0), subset.Options(layout_features="*")
    options.drop_tables += ["SVG "]
    cutter = subset.Subsetter(options)
    cutter.populate(text=text)
    cutter.subset(cut)
    cut.flavor = flavor
    cut.save(file := io.BytesIO())
    return file.getvalue()


def picture(kind):
    image = Image.fromarray(gc.rasterize("O8", size=30, background="white").pixels).convert("RGB")
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def model(suffix):
    gc.extrude("■", size=30, depth=9).save(f"sound.{suffix}")
    return Path(f"sound.{suffix}").read_bytes()


def book():
    made = Workbook()
    for row in (["name", "--size"], ["Al", 9], ["Bo", 12.5]):
        made.active.append(row)
    made.save(file := io.BytesIO())
    return file.getvalue()


def use_font(path, text=TEXT):
    gc.extrude(text, font=path, bevel=0.02, fallback=(), missing="box").save("out.stl")
    for kind in ("bitmap", "msdf"):
        gc.atlas(font=path, chars=text, type=kind, fallback=(), missing="box", em_pixels=16).data()


def use_picture(path):
    gc.logo(center=path, pixels=(64, 64)).picture()
    gc.extrude(gc.Picture.load(path).trace(), texture=path)


def use_model(path):
    gc.emboss("i", path, size=5)


def use_table(path):
    gc.batch(gc.Design("mesh", "{name}"), path, "rows", jobs=1)


def as_text(path):
    return Path(path).read_text("utf-8", "replace")


def kinds():
    """Return each kind of input, by its file's name."""
    return {name: Kind(*pair) for name, pair in _whole_jobs().items()} | _readers()


def _readers():
    """Return the kinds that are damaged by their structure, and go only through their readers."""
    svg = partial(damage.xml, spare=samples.SVG_ATTRIBUTES)
    xlsx = partial(damage.zip_members, spare=samples.XLSX_ATTRIBUTES)
    options = {name for make in ("sign", "mesh", "render") for name in registry.maker(make).options}
    keys = [*sorted(options), *plan.KEYS, "options", "rows", "pack"]
    toml, json, bundle = (
        partial(damage.toml_values, keys=keys),
        partial(damage.json_values, keys=keys),
        partial(damage.zip_members, spare=keys),
    )

    def stored(name):
        return (samples.STORED / name).read_bytes

    return {
        "curves.svg": Kind(samples.drawing, uses.drawing, svg, is_xml=True),
        "effects.svg": Kind(samples.drawing_with_effects, uses.picture, svg, is_xml=True),
        "prusa.3mf": Kind(samples.prusa_project, uses.model, damage.zip_members, is_xml=True),
        "bambu.3mf": Kind(samples.bambu_project, uses.model, damage.zip_members, is_xml=True),
        "book.xlsx": Kind(samples.xlsx, uses.table, xlsx, is_xml=True),
        "book.ods": Kind(samples.ods, uses.table, damage.zip_members, is_xml=True),
        "book.xls": Kind(samples.xls, uses.table, damage.xls_records),
        "version-1.toml": Kind(samples.design_version_1, uses.design, toml),
        "version-2.toml": Kind(samples.design_version_2, uses.design, toml),
        "design.glyphcast": Kind(stored("version-2.glyphcast"), uses.design, bundle),
        "kept.json": Kind(stored("kept-design-1.json"), uses.kept_design, json),
        "storage.json": Kind(stored("glyphcast-studio-1.json"), uses.browser_storage, json),
    }


def _whole_jobs():
    """Return what makes the sound bytes, and the job that uses them, by the file's name."""
    sans, markup = gc.Font.default().path, "a<b>b<i>c</i></b> &amp;&#233;<sup>2</sup>"
    markup += '<span size="2" color="#f00" features="liga=0" slant="9" depth=".5">d</span>'
    data = "M0,0 C40,30 80,-30 120,0 a20,20 0 0,1 20,20 h9 v49 q-40,15 -80,0 t-60,9 z"
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 90" width="20mm">'
    svg += f'<g transform="scale(2) rotate(9)"><path d="{data}"/></g></svg>'
    design = 'version = 1\nmake = "sign"\ntext = "Al"\nhole = 4\nsize = 12.5\nplate = "rounded"\n'
    design += 'color = [1, 0, 0]\nmagnet = "6x2"\nfeatures = {liga = 0}\nfallback = ["Lato"]\n'
    variable = WEB / "@fontsource-variable/roboto/files/roboto-latin-standard-normal.woff2"
    emoji = WEB / "@fontsource/noto-color-emoji/files/noto-color-emoji-emoji-400-normal.woff2"
    return {
        "markup.txt": (markup.encode, lambda path: gc.extrude(as_text(path), markup=True)),
        "path.txt": (
            data.encode,
            lambda path: gc.extrude("ab", size=2, path_offset=9, path=as_text(path)),
        ),
        "path.svg": (svg.encode, lambda path: gc.extrude("ab", size=0.5, path_offset=4, path=path)),
        "plate.svg": (svg.encode, lambda path: gc.sign("i", plate=path).mesh()),
        "design.toml": (design.encode, lambda path: gc.build(path, "out.3mf")),
        "table.csv": ('Guests\nname;--size\nAl;9\n"B;o";12,5\n'.encode, use_table),
        "table.xlsx": (book, use_table),
        "font.ttf": (lambda: font(sans), use_font),
        "font.otf": (lambda: font(gc.Font.find("Cantarell").path), use_font),
        "font.woff": (lambda: font(sans, flavor="woff"), use_font),
        "font.woff2": (lambda: font(sans, flavor="woff2"), use_font),
        "variable.ttf": (
            lambda: font(variable),
            lambda p: use_font(gc.Font.load(p, 0, {"wght": 700})),
        ),
        "color.ttf": (lambda: font(emoji, "🏠"), lambda path: use_font(path, "🏠")),
        **{
            f"picture.{k}": (lambda k=k: picture(k), use_picture)
            for k in ("png", "jpeg", "ppm", "webp")
        },
        **{
            f"model.{k}": (lambda k=k: model(k), use_model)
            for k in ("stl", "obj", "glb", "3mf", "ply")
        },
    }


def case_of(kind, sound, seed, case):
    """Return the bytes of a case, and whether they mean the same as the sound ones."""
    pick = random.Random(f"{seed} {case}")
    if kind.is_xml and case % 20 == 0:
        return damage.respelled(sound, pick), True
    if case % 10 == 1:
        return damage.bytewise(sound, pick), False
    return kind.damage(sound, pick), False


def outcomes(kind, name, cases, seed=0, keep=None):
    """Return "read", "refused" or a fault for each case. The folder `keep` gets faulty cases.

    Cases run in a child process. If one kills it, another goes on from the next.
    """
    found = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path(name).write_bytes(sound := kind.make())
        expected = kind.use(name)
        while len(found) < cases:
            reading, writing = os.pipe()
            if not (child := os.fork()):
                _limit_memory()
                for case in range(len(found), cases):
                    data, is_same = case_of(kind, sound, seed, case)
                    Path(path := f"{case}-{name}").write_bytes(data)
                    outcome = _outcome(kind.use, path, expected if is_same else None)
                    os.write(writing, f"{outcome}\n".encode(errors="replace"))
                os._exit(0)
            os.close(writing)
            with os.fdopen(reading) as said:
                found += map(str.strip, said)
            if status := os.waitpid(child, 0)[1]:
                is_late = status in (signal.SIGALRM, signal.SIGPROF)
                found.append("hangs" if is_late else f"dies with status {status}")
    for case in faults(found) if keep else ():
        (keep / f"{seed}-{case}-{name}").write_bytes(case_of(kind, sound, seed, case)[0])
    return found


def faults(found):
    """Return the outcomes that are faults, by the number of their case."""
    return {case: said for case, said in enumerate(found) if said not in ("read", "refused")}


def _limit_memory():
    room = BYTES + int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (room, room))


def _outcome(use, path, expected):
    """Return what came of one case, as one line. `expected` is its result, if that is known."""
    warnings.simplefilter("error", RuntimeWarning)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(SECONDS)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        result = use(path)
    except gc.GlyphcastError as error:
        message = str(error)
        if expected is not None:
            return f"a sound file is refused: {message[:200]!r}"
        if "\n" in message:
            return f"the message has several lines: {message[:200]!r}"
        return "refused"
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frames[-1], *(frame for frame in frames if "glyphcast" in frame.filename)][-1]
        return f"{repr(error)[:120]} at {Path(ours.filename).name}:{ours.lineno}"
    return "read" if expected is None or result == expected else f"misread as {result!r:.200}"


def main():
    known = kinds()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(known))
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the cases that show a fault")
    arguments, total = parser.parse_args(), 0
    if keep := arguments.keep:
        keep.mkdir(parents=True, exist_ok=True)
    for name in arguments.kinds:
        found = outcomes(known[name], name, arguments.cases, arguments.seed, keep)
        faulty, counts = faults(found), Counter(found)
        for case, fault in faulty.items():
            print(f"{name} case {case}: {fault}")
        summary = f"{len(faulty)} faults, {counts['read']} read, {counts['refused']} refused"
        print(f"{name}: {summary}", flush=True)
        total += len(faulty)
    return bool(total)


if __name__ == "__main__":
    sys.exit(main())
