"""python ours.py FONTFILE TEXTFILE

Times `glyphcast.extrude` as the peers' drivers time theirs, and prints the same JSON. BEVEL and
WARM are read from the environment, and so are CURVE and its RADIUS.
"""

import json
import os
import sys
import time
from pathlib import Path

import psutil

import glyphcast as gc

font = gc.Font.load(sys.argv[1])
text = Path(sys.argv[2]).read_text(encoding="utf-8").rstrip()
bevel = 0.2 * int(os.environ.get("BEVEL", 0))
r = float(os.environ.get("RADIUS", 0))
along = {
    None: lambda: None,
    "arc": lambda: gc.Arc(r),
    "path": lambda: gc.Path(f"M0,0 C{r},{r / 2} {2 * r},{-r / 2} {3 * r},0", align="center"),
    "wave": lambda: gc.Path("M0,0" + f" c{r},{r / 2} {2 * r},{-r / 2} {3 * r},0" * 100),
    "cylinder": lambda: gc.Cylinder(r),
    "sphere": lambda: gc.Sphere(r),
}[os.environ.get("CURVE")]()


def build(body):
    start = time.perf_counter()
    mesh = gc.extrude(body, font=font, size=10, depth=2.5, bevel=bevel, along=along)
    arrays = mesh.vertices, mesh.normals, mesh.uvs, mesh.faces
    return (time.perf_counter() - start) * 1e3, len(mesh.faces), sum(a.nbytes for a in arrays)


def peak_bytes():
    """Of the whole process. `ru_maxrss` would count the parent's from before the exec."""
    if not psutil.LINUX:
        return None
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024


first, triangles, nbytes = build(text)
result = {"first_ms": first, "triangles": triangles, "bytes": nbytes, "peak": peak_bytes()}
warm = [
    build("\n".join(line[k:] + line[:k] for line in text.split("\n")))[0]
    for k in range(1, int(os.environ.get("WARM", 10)) + 1)
]
print(json.dumps({**result, "warm_ms": min(warm, default=None)}))
