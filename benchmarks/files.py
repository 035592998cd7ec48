"""python benchmarks/files.py: saving a solid, beside trimesh and the last release, in Markdown.

Times are the least of a few saves to new files. CPU time adds up all threads. The peaks are of a
fresh process that makes ten times the text and saves it once.
"""

import copy
import json
import sys
import tempfile
import time
from functools import partial
from importlib import import_module
from pathlib import Path

from harness import RELEASE, english, figure, in_lines, print_table, run, unpack_release

import glyphcast as gc

SUFFIXES = (".stl", ".3mf", ".obj", ".ply")
PAGE, BOOK = 2_000, 20_000  # characters


def save_with_trimesh(mesh, path, welds):
    """Unless it welds, only its STL holds a closed solid."""
    import trimesh

    model = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    if welds and path.suffix != ".stl":
        model.merge_vertices()
    model.export(path)


def peak_bytes():
    """Of the whole process, on Linux. `ru_maxrss` would count the parent's from before the exec."""
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 if status.exists() else 0


def measure(writer, length, suffix, rounds):
    """Make a bevelled text, save it some times, and print the figures as JSON."""
    mesh = gc.extrude(in_lines(english(int(length))), size=10, depth=2.5, bevel=0.2)
    save = gc.Mesh.save
    if writer != "glyphcast":
        save = partial(save_with_trimesh, welds=writer == "trimesh")
        import_module("trimesh")  # before the clock starts
    walls, cpus = [], []
    for _ in range(int(rounds)):
        fresh = copy.copy(mesh)  # It has forgotten what the last save worked out.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"text{suffix}")
            wall, cpu = time.perf_counter(), time.process_time()
            save(fresh, path)
            walls.append((time.perf_counter() - wall) * 1e3)
            cpus.append((time.process_time() - cpu) * 1e3)
            size = path.stat().st_size
    print(json.dumps({"ms": min(walls), "cpu_ms": min(cpus), "size": size, "peak": peak_bytes()}))


def measured(*arguments, **settings):
    return run([sys.executable, __file__, *map(str, arguments)], **settings)


def compared(ours, theirs):
    if not theirs:
        return ["-", "-"]
    ratios = f"{theirs['ms'] / ours['ms']:.1f}x ({theirs['cpu_ms'] / ours['cpu_ms']:.1f}x)"
    return [both_times(theirs), ratios]


def both_times(result):
    return f"{figure(result['ms'])} ({figure(result['cpu_ms'])})"


def megabytes(result, key):
    return figure(result[key] / 1e6) if result else "-"


def main():
    speeds, peaks = [], []
    with tempfile.TemporaryDirectory() as folder:
        release = unpack_release(folder)
        for suffix in SUFFIXES:
            ours = measured("glyphcast", PAGE, suffix, 5)
            before = measured("glyphcast", PAGE, suffix, 3, PYTHONPATH=release)
            peer = measured("trimesh", PAGE, suffix, 3 if suffix in (".stl", ".ply") else 1)
            sizes = f"{megabytes(ours, 'size')} / {megabytes(before, 'size')}"
            others = [*compared(ours, before), *compared(ours, peer)]
            speeds.append([suffix, both_times(ours), *others, sizes])
            if suffix == ".ply":
                bare = compared(ours, measured("unwelded", PAGE, suffix, 3))

            ours = measured("glyphcast", BOOK, suffix, 1)
            before = measured("glyphcast", BOOK, suffix, 1, PYTHONPATH=release)
            peaks.append((suffix, ours, before))

    header = [f"{PAGE:,} characters", "ms (CPU)", RELEASE, "Ratio", "trimesh", "Ratio"]
    print_table([*header, f"MB, ours / {RELEASE}"], speeds)
    print("trimesh's PLY with no welding, which is not closed: {} ms, {}.\n".format(*bare))
    stl = peaks[0][1]["peak"] or 1
    rows = [
        [suffix, megabytes(ours, "peak"), f"{ours['peak'] / stl:.2f}x", megabytes(before, "peak")]
        for suffix, ours, before in peaks
    ]
    print_table([f"{BOOK:,} characters", "Peak, MB", "Over STL's", f"{RELEASE}, MB"], rows)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        main()
