"""python benchmarks/signs.py: a keychain and a batch of tags, beside OpenSCAD with Manifold."""

import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import HERE, best, figure, least_ms, print_table

import glyphcast as gc

FIRST = ["Olivia", "Al", "Maria", "Tom", "Priya", "Chen", "Amelia", "Joseph", "Ingrid", "Kwame"]
LAST = [
    "Jones",
    "Ng",
    "Garcia",
    "Smith",
    "Patel",
    "Okafor",
    "Lindqvist",
    "Rossi",
    "Kim",
    "Featherstonehaugh",
]

# OpenSCAD's size is 0.72 of the em. It does not join the words, nor shrink a long name.
KEYCHAIN = """
module words() text("Olivia Jones", size=10.08, font="Dancing Script", $fn=24);
linear_extrude(3) difference() {
    union() { offset(1.5, $fn=28) words(); translate([-3, 4]) circle(4, $fn=48); }
    translate([-3, 4]) circle(2, $fn=32);
}
translate([0, 0, 2.9]) linear_extrude(1.3) words();"""
TAG = """
linear_extrude(3) offset(5, $fn=52) square([60, 10], center=true);
translate([0, 0, 2.9]) linear_extrude(1.3)
    text("%s", size=7, font="Open Sans", halign="center", valign="center", $fn=24);"""


def openscad(font, source, folder):
    (folder / "model.scad").write_text(source)
    return best(["node", HERE / "openscad_manifold.mjs", font, folder / "model.scad"], 1)["ms"]


def batch(folder, count):
    """Return the whole command's wall and CPU milliseconds and peak megabytes, and the names."""
    names = [" ".join(parts) for parts in itertools.product(FIRST, LAST)]
    names = [
        f"{name} {nth // 100 or ''}".strip()
        for nth, name in zip(range(count), itertools.cycle(names))
    ]
    (folder / "names.csv").write_text("\n".join(["name", *names]))
    gc.Design("sign", "{name}", plate="rounded", plate_width=70, plate_height=20).save(
        folder / "tag.toml"
    )
    command = [
        "taskset",
        "-c",
        "0",
        Path(sys.executable).with_name("glyphcast"),
        "batch",
        "--jobs",
        "1",
    ]
    command += [folder / "tag.toml", folder / "names.csv", "-o", folder / "tags"]
    # An installed package has its bytecode, whatever this shell says. The first run writes it.
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "pyc"), "PYTHONDONTWRITEBYTECODE": ""}
    runs = []
    for _ in range(4 if count < 1000 else 1):
        shutil.rmtree(folder / "tags", ignore_errors=True)
        said = subprocess.run(
            ["time", "-f", "%e %U %S %M", *command],
            env=env,
            capture_output=True,
            text=True,
            check=True,
        )
        runs.append(list(map(float, said.stderr.splitlines()[-1].split())))
    seconds, user, system, kilobytes = min(runs)
    return seconds * 1e3, (user + system) * 1e3, kilobytes / 1e3, names


def main():
    script = gc.Font.find("Dancing Script Bold").path
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def keychain():  # with a font of its own, so that nothing is cached
            gc.sign("Olivia Jones", font=gc.Font.load(script), margin=1.5, hole=4).save(
                folder / "a.stl"
            )

        def retyped():  # as in the studio, which has drawn most of the letters before
            piece = gc.sign("Olivia Jones", font=loaded, margin=1.5, hole=4)
            piece.save(folder / "a.stl")

        loaded, peer = gc.Font.load(script), openscad(script, KEYCHAIN, folder)
        rows = [
            ("A keychain to STL, start-up aside", least_ms(keychain), peer),
            ("The same, with its font in use", least_ms(retyped), peer),
        ]
        ours, cpu, small, names = batch(folder, 200)
        peer = 200 * statistics.mean(
            openscad(gc.Font.default().path, TAG % n, folder) for n in names[::21]
        )
        rows.append(("200 name tags: our whole command on one core", ours, peer))
        print_table(
            ["Job", "ms", "OpenSCAD, Manifold, ms", "Ratio"],
            [[job, figure(a), figure(b), f"{b / a:.2f}x"] for job, a, b in rows],
        )
        print(f"The 200 tags took {figure(cpu)} ms of CPU time.")
        print(
            f"Peak memory: {small:.0f} MB for 200 rows, {batch(folder, 2000)[2]:.0f} MB for 2,000."
        )


if __name__ == "__main__":
    main()
