"""What the benchmarks share: texts, fonts, running a driver, and printing a table."""

import compileall
import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

from fontTools.ttLib import TTFont

import glyphcast as gc

HERE = Path(__file__).parent
PATIENCE = 20  # seconds; a peer that takes longer is left out of the cell
RELEASE = "2b97a39"


def english(length):
    """Prose, with capitals, digits and punctuation: the default font's licence, repeated."""
    words = Path(gc.Font.default().path).with_name("LICENSE.txt").read_text("utf-8").split()
    prose = " ".join(word for word in words if word.isascii())
    return ((prose + " ") * (length // len(prose) + 1))[:length].strip()


def in_lines(text):
    return "\n".join(textwrap.wrap(text, 80))[: len(text)]


def ideographs(count):
    """Evenly from the whole block, 40 to a line."""
    chars = "".join(chr(0x4E00 + nth * (20_900 // count)) for nth in range(count))
    return "\n".join(chars[at : at + 40] for at in range(0, count, 40))


def alone(family, folder):
    """The family's face as a file of its own: the peers cannot open a collection."""
    font = gc.Font.find(family)
    path = Path(folder, f"{family}.otf")
    TTFont(font.path, fontNumber=font.index, recalcBBoxes=False).save(path)
    return path


def unpack_release(folder):
    """A folder for PYTHONPATH that holds the release. Both versions are compiled, as installed."""
    archive, source = Path(folder, "release.tar"), Path(folder, "src")
    subprocess.run(["git", "archive", "-o", archive, RELEASE, "src"], cwd=HERE.parent, check=True)
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    for version in (source, Path(gc.__file__).parent):
        compileall.compile_dir(version, quiet=1)
    return source


def run(command, **settings):
    """The seconds that a command takes and the JSON that it prints; None if it fails or stalls."""
    env = os.environ | {name: str(value) for name, value in settings.items()}
    start = time.perf_counter()
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        print(f"Left out, over {PATIENCE} s:", *command, file=sys.stderr)
        return None
    seconds = time.perf_counter() - start
    if done.returncode:
        print("Left out, failed:", *command, done.stderr[-300:], file=sys.stderr)
    printed = [line for line in done.stdout.splitlines() if line.startswith("{")]
    result = json.loads(printed[-1]) if printed else {}
    return None if done.returncode else {**result, "process_ms": seconds * 1e3}


def best(command, rounds, **settings):
    """The least of each figure over some fresh processes. A slow command is run once."""
    results = []
    while len(results) < rounds and (result := run(command, **settings)):
        results.append(result)
        if result["process_ms"] > 6_000:
            break
    keys = [key for key, value in results[0].items() if value is not None] if results else []
    return {key: min(result[key] for result in results) for key in keys}


def least_ms(call, rounds=5):
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        call()
        times.append((time.perf_counter() - start) * 1e3)
    return min(times)


def figure(ms):
    return f"{ms:,.0f}" if ms >= 100 else f"{ms:.3g}"


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print()
