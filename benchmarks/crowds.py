"""python benchmarks/crowds.py: what decluttering 10,000 labels adds to a frame, in CPU time.

It times all from the labels' records to their flags: projecting, sorting and hiding. The screen is
1920 x 1080, and the camera moves in every frame but those of the last column.
"""

import statistics
import time

import numpy as np
from harness import figure, print_table

from glyphcast.gl.labels.camera import axes_of, looking, pixel_matrix
from glyphcast.gl.labels.modes import MODES
from glyphcast.gl.labels.screen import Screen
from glyphcast.gl.labels.table import LabelTable

COUNT, FRAMES = 10_000, 30
SIZE = 1920, 1080


def turning(frame):
    return looking(np.zeros(3), axes_of(frame / 2, 20), 4, (1.8, 1), 3, flat=False)


def panning(frame):
    matrix = pixel_matrix(*SIZE)
    matrix[0, 3] += frame / 2000
    return matrix


def crowds():
    """Yield each crowd's name, camera and keywords."""
    random = np.random.default_rng(0)
    spread = random.uniform((0, 0), SIZE, (COUNT, 2))
    cloud = {
        "position": random.normal(0, 0.5, (COUNT, 3)),
        "priority": random.random(COUNT),
        "billboard": True,
        "screen_size": True,
        "background": "#000a",
        "offset": (0, 12),
        "size": 14,
    }
    grid = np.mgrid[:100, :100].reshape(2, -1).T[:, ::-1] * np.divide(SIZE, 100)
    yield "Sparse: tiny labels", panning, {"position": spread, "size": 2}
    yield "Dense: all over the screen", panning, {"position": spread, "size": 14}
    yield "Dense: a turning cloud, with panels", turning, cloud
    yield "The same, each rotated", turning, cloud | {"rotation": random.uniform(0, 360, COUNT)}
    yield "A grid, in reading order", panning, {"position": grid, "size": 7}
    yield "A heap", panning, {"position": spread / 10 + 400, "size": 14}


def cpu_ms(table, screen):
    start = time.thread_time()
    table.start_frame(screen, declutters=True, tests_depth=False)
    return (time.thread_time() - start) * 1e3


def main():
    rows = []
    for name, camera, keywords in crowds():
        table = LabelTable(MODES["vector"], 2**27)
        table.add([f"Star {nth}" for nth in range(COUNT)], keywords)
        still = Screen(camera(0), SIZE)
        table.update(still)
        first = cpu_ms(table, still)
        resting = cpu_ms(table, still)
        screens = [Screen(camera(frame), SIZE) for frame in range(1, FRAMES)]
        moving = statistics.median(cpu_ms(table, screen) for screen in screens)
        boxes = table.last_frame.boxes(np.arange(COUNT), table.serials[:COUNT])
        shown = np.isfinite(boxes[:, 0]).sum()
        rows.append([name, f"{shown:,}", figure(first), figure(moving), f"{resting:.3f}"])
    print_table(["10,000 labels, ms", "Shown", "First frame", "Moving", "Still"], rows)


if __name__ == "__main__":
    main()
