"""glyphcast beside its peers and its release, as tables in Markdown.

`benchmarks/install` installs the peers.
"""

import argparse
import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path

from harness import (
    HERE,
    RELEASE,
    alone,
    best,
    english,
    figure,
    ideographs,
    in_lines,
    print_table,
    unpack_release,
)

import glyphcast as gc

ROUNDS = 5
LARGE = 50_000  # characters; such a text is too wide for STL
COMMAND = Path(sys.executable).with_name("glyphcast")
NODE = ["node", "--max-old-space-size=8000"]
BLENDER = ["blender", "-b", "--factory-startup", "-P", HERE / "blender_text.py", "--"]
PEERS = {  # name: the driver, and whether it can bevel
    "three-text": ([*NODE, HERE / "three_text.mjs"], False),
    "TextGeometry": ([*NODE, HERE / "three_geometry.mjs"], True),
    "Blender": (BLENDER, True),
}


def jobs(folder):
    sans, cjk = gc.Font.default().path, alone("Noto Sans CJK SC", folder)
    for name, font, text in (
        ("Title", sans, "Hello, World!"),
        ("2,000 characters", sans, in_lines(english(2000))),
        ("1,000 ideographs", cjk, ideographs(1000)),
    ):
        yield name, font, text, 0
        yield f"{name}, bevelled", font, text, 1
    yield "100,000 characters", sans, in_lines(english(100_000)), 0


def openscad(font, text, folder):
    """OpenSCAD has no call to time apart from its process, and no bevel."""
    family = gc.Font.load(font).family
    lines = (line.replace("\\", "\\\\").replace('"', '\\"') for line in text.split("\n"))
    calls = "".join(
        f'translate([0,{-14 * nth}]) text("{line}",size=7.2,font="{family}",$fn=24);'
        for nth, line in enumerate(lines)
    )
    model = Path(folder, "text.scad")
    model.write_text(f"use <{font}>\nlinear_extrude(2.5) {{{calls}}}", "utf-8")
    return ["openscad", "--export-format", "binstl", "-o", Path(folder, "out.stl"), model]


def cell(ours, peers, key):
    """Our figure, the fastest peer's, and their ratio."""
    if key not in ours:
        return ["-", "-", "-"]
    theirs, name = min((result[key], name) for name, result in peers.items() if key in result)
    return [figure(ours[key]), f"{figure(theirs)} {name}", f"{theirs / ours[key]:.2f}x"]


def mesh_arguments(font, source, bevel, out):
    lettering = ["--text-file", source, "--font", font, "--size", "10"]
    return ["mesh", *lettering, "--bevel", str(0.2 * bevel), "-o", out]


def beside_release(command, release, keys, **settings):
    """For each key, our figure, the release's, and their ratio. The versions take turns."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(best(command, 1, **settings))
        theirs.append(best(command, 1, PYTHONPATH=release, **settings))
    cells = []
    for key in keys:
        now, then = (min(result[key] for result in results) for results in (ours, theirs))
        cells += [figure(now), figure(then), f"{then / now:.2f}x"]
    return cells


def against_release(chosen, folder):
    release, rows = unpack_release(folder), []
    source, out = Path(folder, "text.txt"), Path(folder, "out.stl")
    for name, font, text, bevel in chosen:
        source.write_text(text, "utf-8")
        large = len(text) > LARGE
        call = [sys.executable, HERE / "ours.py", font, source]
        timing = {"BEVEL": bevel, "WARM": 3 if large else 10}
        cells = beside_release(call, release, ("first_ms", "warm_ms"), **timing)
        command = [sys.executable, "-m", "glyphcast", *mesh_arguments(font, source, bevel, out)]
        cells += ["-"] * 3 if large else beside_release(command, release, ["process_ms"])
        rows.append([name, *cells])
    headings = ([f"{what}, ms", RELEASE, "Ratio"] for what in ("First", "Warm", "Process"))
    print_table(["Job", *chain.from_iterable(headings)], rows)


def against_peers(chosen, folder):
    calls, processes, notes = [], [], []
    source, out = Path(folder, "text.txt"), Path(folder, "out.stl")
    for name, font, text, bevel in chosen:
        source.write_text(text, "utf-8")
        large = len(text) > LARGE
        able = {peer: driver for peer, (driver, can) in PEERS.items() if can or not bevel}
        timing = {"rounds": ROUNDS, "BEVEL": bevel, "WARM": 3 if large else 10}
        ours = best([sys.executable, HERE / "ours.py", font, source], **timing)
        peers = {peer: best([*driver, font, source], **timing) for peer, driver in able.items()}
        fastest = min(filter(None, peers.values()), key=lambda result: result["first_ms"])
        triangles = f"{ours['triangles']:,} / {fastest['triangles']:,}"
        calls.append(
            [name, triangles, *cell(ours, peers, "first_ms"), *cell(ours, peers, "warm_ms")]
        )
        if large:
            notes.append(f"{name}: peak memory {ours['peak'] / ours['bytes']:.2f}x the arrays.")
            continue

        command = [COMMAND, *mesh_arguments(font, source, bevel, out)]
        timing["WARM"] = 0
        ours = best(command, **timing)
        peers = {peer: best([*d, font, source, out], **timing) for peer, d in able.items()}
        if not bevel:
            peers["OpenSCAD"] = best(openscad(font, text, folder), ROUNDS)
        others = ", ".join(f"{p} {figure(r['process_ms'])}" for p, r in peers.items() if r)
        processes.append([name, *cell(ours, peers, "process_ms")[::2], others])
        if name == "Title, bevelled":
            bare = best([sys.executable, "-c", "import numpy"], 20)["process_ms"]
            command[2:6] = "Hello", "--font", "Dancing Script"
            for what, ms in (("a font file", ours), ("an installed family", best(command, 20))):
                over = ms["process_ms"] - bare
                notes.append(f"The command with {what}: {over:.0f} ms over `import numpy`.")

    both = ["Fastest peer", "Ratio"]
    print_table(["Job", "Triangles, ours / peer", "First, ms", *both, "Warm, ms", *both], calls)
    print_table(["Whole process to STL", "ms", "Ratio to the fastest", "Peers, ms"], processes)
    for tool in ("blender", "openscad", "node"):
        said = subprocess.run([tool, "--version"], capture_output=True, text=True)
        notes.append(f"{tool}: {(said.stdout or said.stderr).splitlines()[0]}")
    print("\n".join(notes))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="Run the jobs whose name has this.")
    parser.add_argument("--no-peers", action="store_true", help="Compare with the release alone.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        chosen = [job for job in jobs(folder) if arguments.word in job[0]]
        against_release(chosen, folder)
        if not arguments.no_peers:
            against_peers(chosen, folder)


if __name__ == "__main__":
    main()
