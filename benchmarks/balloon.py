"""python benchmarks/balloon.py: titles as balloons and as tubes, in CPU time."""

import json
import sys
import time

from harness import best, figure, print_table

import glyphcast as gc

TITLES = [
    ("Party", "Fredoka Bold", "inflate", 1),
    ("Happy Birthday", "Fredoka Bold", "inflate", 1),
    ("Open", "Dancing Script", "tube", 0.05),
]


def measure(text, family, form, amount):
    """The first call with this form in a process whose font is open, and then the next."""
    font = gc.Font.find(family)
    gc.extrude(".", font=font)
    figures = {}
    for name in ("first", "again"):
        start = time.thread_time()
        mesh = gc.extrude(text, font=font, **{form: amount})
        figures[name] = 1000 * (time.thread_time() - start)
    return figures | {"triangles": len(mesh.faces)}


def main():
    rows = []
    for number, (text, family, form, _) in enumerate(TITLES):
        result = best([sys.executable, __file__, str(number)], 3)
        times = figure(result["first"]), figure(result["again"])
        rows.append([f"{text}, {family}, `{form}`", *times, f"{result['triangles']:,}"])
    print_table(["Title", "First call, ms", "Cached, ms", "Triangles"], rows)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(*TITLES[int(sys.argv[1])])))
    else:
        main()
