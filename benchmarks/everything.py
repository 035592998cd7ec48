"""python benchmarks/everything.py [--no-peers] [WORD ...]: each feature, by each way in.

Every job runs on a name and on a large input, in fonts and texts that the other benchmarks do not
use. The rows are ranked by the large job's time in the library over its floor, which is the time to
write its bytes. Then the scripts that have peers are run.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import chdir
from pathlib import Path

import trimesh
from harness import HERE, figure, least_ms, print_table
from PIL import Image

import glyphcast as gc
from glyphcast.jobs.spelling import typed_as
from glyphcast.studio.tabs import TABS

COMMAND = Path(sys.executable).with_name("glyphcast")
PEERS = [
    *("solids", "facets", "svg", "layout", "curves", "signs", "keychain", "topper", "lightbox"),
    *("balloon", "illusion", "live", "crowds", "pictures", "studio"),
]
SERIF, SCRIPT = {"font": "Noto Serif", "size": 12}, {"font": "Kaushan Script", "size": 12}
ROWS = 40


def words(count, letters="абвгдежзиклмнопрстуфхцчшэюяαβγδεζηθλμξπσφω", line=60):
    pick, text = random.Random(count), ""
    while len(text) < count:
        word = "".join(pick.choices(letters, k=pick.randint(2, 9)))
        text += word + ("\n" if len(text.rpartition("\n")[2]) > line else " ")
    return text[:count].strip()


def latin(count, line=60):
    return words(count, "aaeeiioouhlmnrstdcpbg", line)


def photo(side):
    Image.effect_mandelbrot((side, side), (-2, -1.3, 0.8, 1.3), 40).save(name := f"{side}.png")
    return name


def ball(count):
    trimesh.creation.uv_sphere(60, count=(count, count)).export(name := f"{count}.stl")
    return name


def square(side):
    return round(side), round(side)


def ideographs(count):
    return "".join(map(chr, range(0x6000, 0x6000 + count)))


def jobs():
    """A name, the maker, its suffixes, the large size, and the text and options for a size."""
    solids, film = ".stl .3mf .obj .ply .glb .svg .dxf", {"animate": "spin", "pixels": (480, 270)}
    return [
        ("text", "mesh", solids, 2000, lambda n: (words(n), SERIF | {"bevel": 0.2})),
        ("letters", "mesh", ".glb", 5000, lambda n: (words(n), SERIF | {"letters": True})),
        ("joined script", "mesh", ".stl", 1000, lambda n: (latin(n), SCRIPT | {"bevel": 0.2})),
        ("Bengali", "mesh", ".stl", 1000, lambda n: (words(n, "কখগজতদনপবমরলস"), {"size": 12})),
        ("hollow", "mesh", ".stl", 1000, lambda n: (words(n), SERIF | {"stroke": 0.3})),
        ("cylinder", "mesh", ".stl", 1000, lambda n: (words(n), SERIF | {"cylinder": 99})),
        ("sphere", "mesh", ".stl", 1000, lambda n: (words(n), SERIF | {"sphere": 300})),
        ("traced", "mesh", ".stl", 4000, lambda n: (None, {"image": photo(int(32 * n**0.5))})),
        ("sign", "sign", ".stl .3mf .svg", 500, lambda n: (latin(n, 30), SCRIPT)),
        (
            "stencil",
            "sign",
            ".stl",
            500,
            lambda n: (words(n, line=30), SERIF | {"plate": "rounded", "style": "stencil"}),
        ),
        (
            "emboss",
            "emboss",
            ".stl",
            900,
            lambda n: ("Имя", SERIF | {"onto": ball(int(9 * n**0.5))}),
        ),
        (
            "logo",
            "logo",
            ".png .svg .3mf",
            1000,
            lambda n: (
                None,
                {"top": words(20), "center": photo(900), "pixels": square(128 * n**0.5)},
            ),
        ),
        (
            "atlas",
            "atlas",
            ".png",
            2000,
            lambda n: (None, {"chars": ideographs(n), "font": "IPAGothic", "missing": "skip"}),
        ),
        (
            "bitmaps",
            "atlas",
            ".png",
            2000,
            lambda n: (
                None,
                {"chars": ideographs(n), "font": "IPAGothic", "missing": "skip", "type": "bitmap"},
            ),
        ),
        (
            "kit",
            "kit",
            ".glb",
            2000,
            lambda n: (None, {"chars": ideographs(n), "font": "IPAGothic", "missing": "skip"}),
        ),
        (
            "colliders",
            "colliders",
            ".glb .xml",
            2000,
            lambda n: (words(n), SERIF | {"collider": "pieces"}),
        ),
        ("picture", "render", ".png .html", 1000, lambda n: (words(n), SERIF)),
        (
            "film",
            "render",
            ".gif .webp .mp4",
            100,
            lambda n: ("Имя", SERIF | film | {"duration": n / 25}),
        ),
        ("drop", "render", ".glb", 200, lambda n: (words(n, line=15), SERIF | {"animate": "drop"})),
    ]


def by_library(design, suffix):
    """Milliseconds with its glyphs cached, and the bytes that it wrote."""
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    first = least_ms(lambda: gc.build(design, f"out/a{suffix}"), 1)
    ms = least_ms(lambda: gc.build(design, f"out/a{suffix}"), 1 if first > 700 else 3)
    return ms, b"".join(path.read_bytes() for path in Path("out").iterdir())


def by_command(*words):
    """Milliseconds, and the peak in MB."""
    start = time.perf_counter()
    said = subprocess.run(
        ["/usr/bin/time", "-f", "%M", COMMAND, *words], capture_output=True, check=True
    )
    return (time.perf_counter() - start) * 1e3, int(said.stderr.split()[-1]) / 1e3


def by_studio(address, design, suffix):
    tab = next((name for name, tab in TABS.items() if design.make in tab.outputs), None)
    if not tab:
        return None

    def post(route, data):
        with urllib.request.urlopen(f"{address}api/{route}", data) as reply:
            body = reply.read()
        assert not body.startswith(b'{"error"'), body

    design.relocated(lambda name: post(f"upload?name={name}", Path(name).read_bytes()))
    options = {k: typed_as(design.declared[k], v) for k, v in design.options.items()}
    text = design.text if TABS[tab].text is None else design.text or ""
    order = {"tab": tab, "output": design.make + suffix, "text": text, "options": options}
    return least_ms(lambda: post("download", json.dumps(order).encode()), 1)


def by_batch(design, suffix):
    """Milliseconds a row, for designs that are only a short text."""
    if design.make not in ("mesh", "sign") or not design.text:
        return None
    letters = "".join(design.text.split())
    Path("rows.csv").write_text(
        "name\n" + "\n".join(words(9 + n % 5, letters) + str(n) for n in range(ROWS))
    )
    gc.Design(design.make, "{name}", **design.options).save("row.toml")
    shutil.rmtree("rows", ignore_errors=True)
    return (
        by_command("batch", "row.toml", "rows.csv", "--format", suffix[1:], "-o", "rows")[0] / ROWS
    )


def measured(address, make, suffix, large, given):
    small, tenth, whole = (gc.Design(make, t, **o) for t, o in map(given, (10, large // 10, large)))
    cells = []
    for design in (small, whole):
        design.save("job.toml")
        ms, data = by_library(design, suffix)
        command, peak = by_command("build", "job.toml", "-o", f"out/a{suffix}")
        cells += ms, command, by_studio(address, design, suffix)
    floor = least_ms(lambda: Path(f"floor{time.time()}").write_bytes(data), 3)
    for path in Path().glob("floor*"):
        path.unlink()
    less, fewer = by_library(tenth, suffix)
    cells.insert(3, by_batch(small, suffix))
    texts = ["" if ms is None else figure(ms) for ms in (*cells, len(data) / 1e6, peak)]
    return ms / floor, [
        *texts,
        f"{ms / less:.0f}x / {len(data) / len(fewer):.0f}x",
        figure(ms / floor),
    ]


def main(wanted):
    rows = []
    with subprocess.Popen([COMMAND, "studio", "--port", "0", "--no-browser"], stdout=-1) as server:
        address = re.search(r"http\S+", server.stdout.readline().decode())[0]
        try:
            for name, make, suffixes, large, given in jobs():
                for suffix in suffixes.split():
                    if any(word in f"{name} {suffix}" for word in wanted or [""]):
                        gap, cells = measured(address, make, suffix, large, given)
                        rows.append((gap, [f"{name} {suffix}", *cells]))
                        print(*rows[-1][1], file=sys.stderr)
        finally:
            server.terminate()
    ways = ["library", "command", "studio"]
    header = ["Job", "Small: library", *ways[1:], "batch, a row", "Large: library", *ways[1:]]
    header += "MB", "Peak MB", "Time / bytes, over a tenth", "Over floor"
    print_table(header, [cells for _, cells in sorted(rows, reverse=True)])


if __name__ == "__main__":
    chosen = [word for word in sys.argv[1:] if word != "--no-peers"]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main(chosen)
    for script in () if sys.argv[1:] else PEERS:
        subprocess.run([sys.executable, HERE / f"{script}.py"], check=True)
