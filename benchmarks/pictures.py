"""python benchmarks/pictures.py [--tiny]: titles and a film, as whole processes, beside Blender.

Ray tracers are compared at equal error: the root mean square, in 255ths, of how a picture differs
from the same renderer's converged one. That counts a filter's blur as well as noise. A converged
picture takes Cycles minutes, so the error of both is taken in a band down the middle. Cycles
has its easiest light, an even grey world, while ours has its default environment.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import harness
import numpy as np
from harness import HERE, best, figure, print_table
from PIL import Image

import glyphcast as gc
from glyphcast.rendering.looks import LOOKS

harness.PATIENCE = 120
ENGINES = {"Workbench": "BLENDER_WORKBENCH", "Eevee": "BLENDER_EEVEE", "Cycles": "CYCLES"}
BAND_SHARE = 1 / 10
CONVERGED_SAMPLES = 256
# Each ladder is a setting of Cycles, with its values from the quickest to the cleanest.
LADDERS = {
    "samples": [8, 32, 128],
    "threshold": [0.2, 0.05, 0.0125],
}


class Trial(NamedTuple):
    value: float
    error: float
    milliseconds: float


class Bench:
    def __init__(self, folder, pixels, rounds):
        self.folder, self.pixels, self.rounds = Path(folder), pixels, rounds
        self.out = self.folder / "picture.png"
        half_band = round(pixels[0] * BAND_SHARE / 2)
        self.band = pixels[0] // 2 - half_band, pixels[0] // 2 + half_band

    def ours(self, *flags, out=None, rounds=None, **variables):
        """Return the least milliseconds of our command."""
        command = [Path(sys.executable).with_name("glyphcast"), "render", "GAME OVER"]
        command += ["--pixels", "{}x{}".format(*self.pixels), "-o", out or self.out, *flags]
        return best(list(map(str, command)), rounds or self.rounds, **variables)["process_ms"]

    def blender(self, engine, rounds=1, **settings):
        """Return the figures of blender_render.py, which are none if it fails."""
        settings |= {"font": str(gc.Font.default().path), "out": str(self.out)}
        settings |= {"engine": engine, "pixels": self.pixels}
        screen = [] if engine == "CYCLES" else ["xvfb-run", "-a", "-w", "0"]  # for OpenGL
        blender = ["blender", "-b", "--factory-startup", "--python-exit-code", "1"]
        script = ["-P", HERE / "blender_render.py", "--", json.dumps(settings)]
        return best([*screen, *blender, *script], rounds)

    def last_band(self):
        """Return the band of the picture that was made last."""
        with Image.open(self.out) as picture:
            return np.asarray(picture.convert("RGB"), float)[:, slice(*self.band)]

    def error_from(self, converged):
        """Return the last picture's error, given two converged bands of different seeds.

        What noise is left in those two is independent, so it drops out of the product.
        """
        first, second = (self.last_band() - band for band in converged)
        return float(np.sqrt(max((first * second).mean(), 1e-6)))


def stills(bench):
    """Return a row for each look. Blender's time is that of its quickest way to a plain title."""
    peers = {
        name: bench.blender(engine, min(bench.rounds, 2), samples=4)
        for name, engine in ENGINES.items()
    }
    times = {name: peer["process_ms"] for name, peer in peers.items() if peer}
    listed = ", ".join(f"{name} {figure(ms)}" for name, ms in times.items())
    quickest = min(times.values())

    ours = bench.ours("--material", "gold")
    rows = [["Still", figure(ours), listed, f"{quickest / ours:.1f}x"]]
    for look in LOOKS:
        ours = bench.ours("--look", look)
        rows.append([f"Still, {look}", figure(ours), figure(quickest), f"{quickest / ours:.1f}x"])
    return rows


def film(bench):
    flags = "--material", "gold", "--animate", "spin"
    ours = bench.ours(*flags, out=bench.folder / "film.mp4", rounds=min(bench.rounds, 2))
    return ["Film of 3 s", figure(ours), "", ""]


def our_tracing(bench):
    """Return our milliseconds and error, and the milliseconds with no kernel compiled yet."""
    flags = "--material", "gold", "--raytrace"
    cache = {"DRJIT_CACHE_DIR": bench.folder / "kernels"}
    first_ms = bench.ours(*flags, rounds=1, **cache)
    converged = []
    for seed in (1, 2):
        bench.ours(*flags, "--samples", 2 * CONVERGED_SAMPLES, "--seed", seed, rounds=1, **cache)
        converged.append(bench.last_band())
    milliseconds = bench.ours(*flags, **cache)
    return milliseconds, bench.error_from(converged), first_ms


def settings_for(ladder, value):
    if ladder == "samples":
        return {"samples": round(value), "denoise": True}
    return {"samples": CONVERGED_SAMPLES, "threshold": value, "denoise": True}


def matching(ladder, wanted_error, measure):
    """Return the trial on a ladder that has the wanted error, or the nearest end of the ladder."""
    trials = []
    for value in LADDERS[ladder]:
        trials.append(measure(ladder, value))
        if trials[-1].error <= wanted_error:
            break
    cleaner_first = np.log(sorted(trials[-2:], key=lambda trial: trial.error))
    errors = cleaner_first[:, 1]
    logs = (np.interp(np.log(wanted_error), errors, column) for column in cleaner_first.T)
    return Trial(*map(float, np.exp(list(logs))))


def cycles_tracing(bench, wanted_error):
    """Return the milliseconds of Cycles' quickest whole picture of this error, and its words.

    If the ladders end short of the error, the time is too low, and the words give a higher error.
    """
    converged = []
    for seed in (1, 2):
        bench.blender("CYCLES", samples=CONVERGED_SAMPLES, seed=seed, band=bench.band)
        converged.append(bench.last_band())

    def in_band(ladder, value):
        figures = bench.blender("CYCLES", band=bench.band, **settings_for(ladder, value))
        return Trial(value, bench.error_from(converged), figures["render_ms"])

    trials = {ladder: matching(ladder, wanted_error, in_band) for ladder in LADDERS}
    ladder = min(trials, key=lambda name: trials[name].milliseconds)
    settings = settings_for(ladder, trials[ladder].value)
    figures = bench.blender("CYCLES", **settings)
    how = f"{settings['samples']} samples"
    if ladder == "threshold":
        how = f"adaptive to {settings['threshold']:.3f}"
    denoiser = "denoised" if figures["denoised"] else "no denoiser in this build"
    return figures["process_ms"], f"{how}, {denoiser}, error {bench.error_from(converged):.2f}"


def ray_traced(bench):
    ours, error, first = our_tracing(bench)
    theirs, how = cycles_tracing(bench, error)
    peer = f"Cycles {figure(theirs)}"
    return [
        [f"Ray-traced, error {error:.2f}", figure(ours), f"{peer}: {how}", f"{theirs / ours:.1f}x"],
        ["Ray-traced, the first time", figure(first), peer, f"{theirs / first:.1f}x"],
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true", help="only check that it runs, at 160 x 90")
    parser.add_argument("--only", choices=["stills", "film", "ray-traced"], help="run one part")
    given = parser.parse_args()
    parts = {"stills": stills, "film": lambda bench: [film(bench)], "ray-traced": ray_traced}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder, (160, 90), 1) if given.tiny else Bench(folder, (1280, 720), 3)
        chosen = [given.only] if given.only else parts
        rows = [row for name in chosen for row in parts[name](bench)]
    print_table(["Whole process, ms", "glyphcast", "Blender", "Ratio"], rows)


if __name__ == "__main__":
    main()
