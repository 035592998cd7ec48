"""python benchmarks/layout.py: wrapped layout beside HarfBuzz alone and beside three-text.

For English, each library gets a fresh process with the font open, and wraps two different passages.
*Cold* is the first, with every cache empty. *Warm* is the second, so a cache helps only with what
new prose shares with old. three-text's cache of words is left on, but holds only their meshes.
"""

import itertools
import json
import random
import sys
import tempfile
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import uharfbuzz as hb
from harness import HERE, best, figure, least_ms, print_table

import glyphcast as gc

WIDTH = 40  # ems
FAMILIES = "Open Sans", "Lato"  # Lato kerns spaces, so many of its lines are shaped again.
PHRASES = [
    ("Open Sans", "The workshop opens at nine, and closes when the light goes. "),
    ("Open Sans", "Мастерская открыта с девяти утра до вечера. "),
    ("Noto Sans Arabic", "تفتح الورشة في الصباح وتغلق عند غروب الشمس "),
    ("Noto Sans Hebrew", "בית המלאכה פתוח מהבוקר עד הערב "),
    ("Noto Sans Devanagari", "कार्यशाला सुबह नौ बजे खुलती है और शाम को बंद होती है "),
    ("Noto Sans Thai", "โรงงานเปิดเวลาเก้าโมงเช้าและปิดตอนเย็น "),
    ("Noto Sans CJK SC", "工作坊每天早上九点开门，天黑以后关门。"),
]


def mixed(length):
    """Paragraphs of ten sentences, each in any of seven scripts; and the sentences with fonts."""
    pick, sentences, total = random.Random(0), [], 0
    while total < length:
        family, text = pick.choice(PHRASES)
        sentences.append((family, text))
        total += len(text)
    ends = itertools.cycle([""] * 9 + ["\n"])
    return "".join(text + next(ends) for _, text in sentences), sentences


def passages(count, length):
    """Real prose, with no paragraph twice: Python's language reference, less its code."""
    blocks = (block for topic in topics.values() for block in topic.split("\n\n"))
    paragraphs = dict.fromkeys(" ".join(block.split()) for block in blocks)
    prose = "\n".join(text for text in paragraphs if text.endswith((".", ":")))
    assert len(prose) >= count * length, f"there are only {len(prose):,} characters"
    return [prose[nth * length : (nth + 1) * length] for nth in range(count)]


def cold_and_warm(font_path, passages_path, width):
    """Our side of the comparison, in a process of its own. It mirrors three_text_layout.mjs."""
    options = {"font": gc.Font.load(font_path), "width": float(width)}
    gc.layout(" ", **options)
    texts = json.loads(Path(passages_path).read_text("utf-8"))
    cold, warm = (least_ms(lambda t=text: gc.layout(t, **options), 1) for text in texts)
    print(json.dumps({"cold_ms": cold, "warm_ms": warm}))


def harfbuzz_alone(sentences, fonts):
    """Given runs and fonts ready made: shape them, and return ids, clusters and positions."""
    infos, places = [], []
    for family, text in sentences:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(fonts[family], buffer)
        infos += buffer.glyph_infos
        places += buffer.glyph_positions
    columns = [i.codepoint for i in infos], [i.cluster for i in infos]
    columns += [p.x_advance for p in places], [p.x_offset for p in places]
    return np.array([*columns, [p.y_offset for p in places]])


def main():
    text, sentences = mixed(100_000)
    fonts = {family: gc.Font.find(family).shaper for family, _ in PHRASES}
    ours = least_ms(lambda: gc.layout(text, width=WIDTH))
    alone = least_ms(lambda: harfbuzz_alone(sentences, fonts))
    rows = [
        [
            "100,000 mixed characters",
            figure(ours),
            f"HarfBuzz alone: {figure(alone)}",
            f"{ours / alone:.2f}x its time",
        ]
    ]

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "passages.json")
        path.write_text(json.dumps(passages(2, 100_000)), "utf-8")
        for family in FAMILIES:
            font = gc.Font.find(family).path
            arguments = font, path, str(WIDTH)
            peer = best(["node", HERE / "three_text_layout.mjs", *arguments], 5)
            own = best([sys.executable, __file__, *arguments], 5)
            for state in ("cold", "warm"):
                ms, peer_ms = own[f"{state}_ms"], peer[f"{state}_ms"]
                job = f"100,000 characters of English in {family}, {state}"
                against = f"three-text: {figure(peer_ms)}"
                rows.append([job, figure(ms), against, f"{peer_ms / ms:.2f}x as fast"])

    long = mixed(1_000_000)[0].replace("\n", "")
    short, whole = (
        least_ms(lambda t=t: gc.layout(t, width=WIDTH), 2) for t in (long[:100_000], long)
    )
    rows.append(
        [
            "One mixed paragraph of 1,000,000",
            figure(whole),
            f"a tenth of it: {figure(short)}",
            f"{whole / short:.1f}x its time",
        ]
    )
    print_table(["Wrapped layout", "ms", "Against, ms", "Ratio"], rows)


if __name__ == "__main__":
    if sys.argv[1:]:
        cold_and_warm(*sys.argv[1:])
    else:
        main()
