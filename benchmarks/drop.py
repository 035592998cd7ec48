"""python benchmarks/drop.py: how the time to drop letters grows with ten times as many.

Each figure is the processor's time from the text to an animated GLB, as the mean over some seeds,
with the glyphs cached. No peer drops text, so the small job is the measure of the large one.
Only the main thread is timed: nearly all the work is on it, and NumPy's idle threads spin.
"""

import tempfile
import textwrap
import time
from pathlib import Path

from harness import english, figure, print_table

import glyphcast as gc

SEEDS = range(3)
JOBS = [  # a name, the small job's characters, the characters to a line, and the options
    ("Short lines", 20, 20, {"font": "Noto Serif"}),
    ("One line", 20, 200, {}),
    ("A page", 100, 50, {}),
    ("Convex pieces", 20, 20, {"collider": "pieces"}),
    ("Whole words", 50, 50, {"body": "word"}),
]


def letters(text):
    return len("".join(text.split()))


def mean_ms(text, path, options):
    gc.colliders(text, **options)
    start = time.thread_time()
    for seed in SEEDS:
        gc.render(text, animate="drop", seed=seed, **options).save(path, force=True)
    return (time.thread_time() - start) * 1e3 / len(SEEDS)


def main(path):
    gc.render("Warm", animate="drop").save(path)
    rows = []
    for name, length, line, options in JOBS:
        small, large = (textwrap.fill(english(count), line) for count in (length, 10 * length))
        small_ms, large_ms = (mean_ms(text, path, options) for text in (small, large))
        counts = f"{letters(small)} / {letters(large)}"
        growth = f"{large_ms / small_ms:.1f}x"
        rows.append([name, counts, figure(small_ms), figure(large_ms), growth])
    print_table(["Job", "Letters", "Small, ms", "Large, ms", "Growth"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "drop.glb"))
