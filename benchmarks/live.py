"""python benchmarks/live.py: live text beside pyglet, pygfx and vispy; atlases beside msdfgen.

With --state, only what it costs to borrow a program's OpenGL state and give it back.
With --modes, only a frame of 100,000 glyphs in each mode, which takes a minute or two in software.
"""

import sys
from importlib.metadata import version

import numpy as np
from harness import HERE, best, english, figure, in_lines, least_ms, print_table

import glyphcast as gc
from glyphcast.gl import TextBatch, headless
from glyphcast.gl import enums as GL
from glyphcast.gl.api import current
from glyphcast.gl.labels.modes import MODES
from glyphcast.gl.state import Borrowed

PEERS = "pyglet", "pygfx", "vispy"
JOBS = {
    "change": "Change 1,000 labels",
    "lay_out": "Lay out 10,000 characters",
    "draw": "Draw 1,000 unchanged labels",
    "frame": "Change and draw 1,000 labels",
}
ATLAS = """
import json, time, glyphcast as gc
make, font = gc.atlas, gc.Font.default()
start = time.perf_counter()
make(font=font).data()
print(json.dumps({"ms": (time.perf_counter() - start) * 1e3}))
"""


def beside_peers():
    def timed(*name):
        return best([sys.executable, HERE / "live_peers.py", *name], 1, EGL_PLATFORM="surfaceless")

    peers = {name: timed(name) for name in PEERS}
    ours = {mode: timed("glyphcast", mode) for mode in ("bitmap", "msdf", "vector")}
    rows = []
    for job, title in JOBS.items():
        fastest = min(peer[job] for peer in peers.values())
        own = [f"{figure(mode[job])} ({fastest / mode[job]:.1f}x)" for mode in ours.values()]
        rows.append([title, *own, *(figure(peer[job]) for peer in peers.values())])
    print_table(["ms", *ours, *(f"{name} {version(name)}" for name in PEERS)], rows)


def atlases():
    ours = best([sys.executable, "-c", ATLAS], 5)["ms"]
    peer = best(["node", HERE / "msdfgen.mjs", gc.Font.default().path], 5)["ms"]
    row = ["ASCII MSDF at 48 px", figure(ours), figure(peer), f"{peer / ours:.1f}x"]
    print_table(["First call, ms", "glyphcast", "msdfgen", "Ratio"], [row])


def frames():
    ctx = headless()
    target = ctx.simple_framebuffer((1920, 1080))
    target.use()
    lines = in_lines(english(200_000).replace(" ", ""))[:101_249].split("\n")
    places = [(nth % 10 * 192, nth // 10 * 8.6) for nth in range(len(lines))]
    times = []
    for mode in MODES:
        with TextBatch(ctx, mode) as batch:
            batch.add_many(lines, position=np.array(places), size=5)
            batch.draw()
            times.append(least_ms(lambda b=batch: (target.clear(), b.draw(), ctx.finish()), 3))
    print(ctx.info["GL_RENDERER"])
    print_table(["100,000 glyphs", *MODES], [["ms a frame", *map(figure, times)]])


def state():
    """Every read, change and restoration of a frame that uploads, with nothing drawn."""
    ctx = headless()
    ctx.simple_framebuffer((640, 360)).use()
    gl = current()

    def borrow():
        with Borrowed(current()) as frame:
            frame.for_drawing()
            frame.set(gl.DepthFunc, GL.DEPTH_FUNC, GL.LEQUAL)
            frame.usual_clip_space()
            for unit in range(6):
                frame.texture_unit(36 + unit)
            for _ in range(2):  # a new text changes the labels' table and the copies'
                with Borrowed(gl) as upload:
                    upload.for_uploading()
            frame.switch(GL.DEPTH_TEST, False)
            frame.set(gl.DepthMask, GL.DEPTH_WRITEMASK, False)
            frame.color_mask(0, True)
            frame.depth_offset(0, 0)

    batch = TextBatch(mode="msdf")
    batch.add("FPS 60", position=(10, 10))
    batch.draw()
    rows = []
    switches = GL.DEPTH_TEST, GL.CULL_FACE, GL.STENCIL_TEST, GL.POLYGON_OFFSET_FILL
    for host, enabled in (("Default state", ()), ("A 3D scene's state", switches)):
        for name in enabled:
            gl.Enable(name)
        times = []
        for call in (borrow, batch.draw):
            rounds = [least_ms(call, 1) for _ in range(1000)]
            times.append(figure(np.median(rounds)))
            ctx.finish()
        rows.append([host, *times])
    print_table(
        ["Median ms", "Saving and restoring (at most 0.3)", "All of draw(), one label"], rows
    )


if __name__ == "__main__":
    if "--modes" in sys.argv:
        frames()
    elif "--state" in sys.argv:
        state()
    else:
        beside_peers()
        atlases()
        state()
