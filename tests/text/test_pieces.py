"""Long texts are joined from cached pieces. They must come out as HarfBuzz shapes them whole."""

import io
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import uharfbuzz as hb
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from judges import installed

import glyphcast as gc

LATIN = (
    "the office with previous fjord waffle first Type AVATAR To of staff Yard We P. L’A “A” f) "
    "-> => != 1/2 12:30 3x4 1st No. l·l ij ... -- (A) A-B é ď į fí 1\u20442 q\u0301 soft\xadly 7 11"
)
WORDS = {
    "Latn": LATIN,
    "Cyrl": "Мастерская ГАЗ открыта, Уд. с девяти утра «ТА» до вечера 12 й ї",
    "Grek": "Το εργαστήριο ΑΥΤΑ ανοίγει στις εννέα, ΓΑ. ΐ 12",
    "Arab": "تفتح الورشة في الصباح لا الله مَرْحَبًا",
    "Deva": "कार्यशाला सुबह नौ बजे क्षत्रिय खुलती है",
    "Thai": "โรงงาน เปิด เวลา เก้าโมง น้ำใจ",
    "Hani": "工作坊 每天 早上 九点，开门。",
}
FONTS = [
    ("Open Sans", "Latn", {}),  # an old `kern` table
    ("Open Sans", "Cyrl", {"onum": 1, "salt": 1}),
    ("Lato", "Latn", {"dlig": 1, "frac": 1, "ordn": 1}),
    ("DejaVu Sans", "Latn", {"kern": 0, "dlig": 1}),
    ("DejaVu Sans", "Grek", {}),
    ("Noto Sans", "Latn", {"smcp": 1, "liga": 0}),
    ("Noto Sans", "Cyrl", {}),
    ("Montserrat", "Latn", {"ss01": 1}),  # variable
    ("Great Vibes", "Latn", {}),  # HarfBuzz's own flags miss its "th"
    ("Pacifico", "Latn", {}),  # nearly every letter depends on the next
    ("Amiri", "Arab", {}),
    ("Noto Sans Devanagari", "Deva", {}),
    ("Noto Sans Thai", "Thai", {}),
    ("Noto Sans CJK SC", "Hani", {}),
]
RULES = {
    "ligature across a space": "feature liga { sub a space b by X; } liga;",
    "kerned space": "feature kern { pos a space -90; pos space b 70; } kern;",
    "kerning of three": "feature kern { pos a' -200 space b; pos c space b' 50; } kern;",
    "second glyph used up": "feature kern { pos a <0 0 9 0> b <5 0 7 0>; subtable; "
    "pos [b] [c space] -80; } kern;",
    "moved first glyph": "feature kern { pos a <30 40 50 0> b <NULL>; } kern;",
    "one rule feeds another": "feature ccmp { sub a by X Y; } ccmp; "
    "feature calt { sub Y space b' by Z; } calt;",
    "classes": "feature calt { sub [a b] [c d]' space by X; sub [c d] [a b]' [a b] by Y; "
    "sub [a b] [a b]' [c d] by Z; ignore sub space [c d]'; } calt;",
    "backward": "feature calt { rsub a' [b X] by X; } calt;",
    "deletion": "feature ccmp { sub d by NULL; } ccmp; feature kern { pos a b -99; } kern;",
    "letter that is a mark": "table GDEF { GlyphClassDef [a b c], , [d], ; } GDEF; "
    "feature kern { lookupflag IgnoreMarks; pos a b -99; } kern;",
    "skipped ligature": "table GDEF { GlyphClassDef [a b c], [d], , ; } GDEF; "
    "feature kern { lookupflag IgnoreLigatures; pos a b -99; } kern;",
    "called kerning": "lookup P { pos b c -99; } P; feature kern { pos a b' lookup P; } kern;",
    "cursive": "feature curs { pos cursive a <anchor 0 0> <anchor 500 90>; } curs;",
    "required feature": "feature ss01 { script latn; language dflt required; sub a b by X; } ss01;",
    "random": "feature rand { sub a from [X Y Z]; } rand;",
}


def lines_of(words, seed, count):
    """Each begins with the first word, which settles its script."""
    pick = random.Random(seed)
    glues = [" ", " ", " ", ""]
    return [
        pick.choice(glues).join([words[0], *pick.choices(words, k=pick.randint(1, 9))])
        for _ in range(count)
    ]


def by_harfbuzz(lines, font, script, features):
    """The id, cluster, advance and offsets of each glyph, with each line shaped in one call."""
    rows, start = [], 0
    for line in lines:
        buffer = hb.Buffer()
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.add_str(line)
        buffer.script = script
        buffer.guess_segment_properties()
        hb.shape(font.shaper, buffer, features)
        rows += [
            (info.codepoint, start + info.cluster, at.x_advance, at.x_offset, at.y_offset)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions)
        ]
        start += len(line) + 1
    return np.array(rows)


def by_glyphcast(lines, font, features):
    layout = gc.layout("\n".join(lines), font=font, features=features, fallback=(), missing="box")
    glyphs = layout.flow.glyphs
    lengths = np.array([glyphs.advances, glyphs.offsets.real, glyphs.offsets.imag])
    return np.column_stack(
        (layout.glyph_ids, layout.clusters, *np.rint(lengths * font.units_per_em))
    )


def check_every_state_of_the_cache(font, words, script, features):
    font = font.varied()  # with an empty cache
    uncached, cold, warm = (lines_of(words, *each) for each in ((0, 8), (1, 3000), (2, 400)))
    for lines in (uncached, cold, warm, warm):
        expected = by_harfbuzz(lines, font, script, features)
        assert np.array_equal(by_glyphcast(lines, font, features), expected)


@pytest.mark.parametrize(("family", "script", "features"), FONTS)
def test_real_fonts_come_out_as_harfbuzz_shapes_them(family, script, features):
    check_every_state_of_the_cache(installed(family), WORDS[script].split(), script, features)


@pytest.fixture(scope="module")
def bare_font():
    font = TTFont(gc.Font.default().path)
    for table in ("GSUB", "GPOS", "GDEF", "kern"):
        if table in font:
            del font[table]
    font.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_each_kind_of_rule_comes_out_as_harfbuzz_shapes_it(rules, bare_font):
    made = TTFont(io.BytesIO(bare_font))
    addOpenTypeFeaturesFromString(made, f"languagesystem latn dflt; {rules}")
    made.save(file := io.BytesIO())
    font = gc.Font.load(file.getvalue())
    words = ["home", "a", "b", "c", "d", "ab", "abc", "adb", "ca", "bad", "aab", "seven", "million"]
    sample = lines_of(words, 1, 200)
    plain = by_harfbuzz(sample, gc.Font.load(bare_font), "Latn", {})
    assert not np.array_equal(by_harfbuzz(sample, font, "Latn", {}), plain), "the rule is idle"
    check_every_state_of_the_cache(font, words, "Latn", {})


@pytest.mark.parametrize("family", ["Open Sans", "Lato", "Montserrat"])
def test_new_labels_need_no_more_shaping(family, monkeypatch):
    font, pick = installed(family).varied(), random.Random(0)

    def frame():
        words = pick.choices(["office", "Type", "HP", "staff"], k=1000)
        return [f"{word} {pick.randrange(10**6)}" for word in words]

    for _ in range(4):
        by_glyphcast(frame(), font, {})
    labels = frame()
    expected = by_harfbuzz(labels, font, "Latn", {})
    monkeypatch.setattr(hb, "shape", lambda *_: pytest.fail("HarfBuzz was called"))
    assert np.array_equal(by_glyphcast(labels, font, {}), expected)


@pytest.mark.parametrize("family", ["Open Sans", "Lato"])
@pytest.mark.parametrize("options", [{"width": 9}, {"width": 2, "hyphenate": True}])
def test_a_long_text_wraps_as_its_paragraphs_do_alone(family, options):
    words = LATIN.split() + WORDS["Cyrl"].split() + ["שלום"]
    lines = lines_of(words, 3, 60)
    options = options | {"font": installed(family).varied(), "language": "en"}
    alone = [gc.layout(line, **options) for line in lines] * 20
    for _ in range(5):  # The cache fills over the first few.
        whole = gc.layout("\n".join(lines * 20), **options)
        assert np.array_equal(whole.glyph_ids, np.concatenate([one.glyph_ids for one in alone]))
        across = np.concatenate([one.positions[:, 0] for one in alone])
        assert np.allclose(whole.positions[:, 0], across, rtol=0, atol=1e-8)


def test_threads_and_a_full_cache_change_nothing():
    font = installed("Lato").varied()
    font.cache.limit = 200_000  # so that tables are dropped all the time
    texts = [lines_of(LATIN.split(), seed, 600) for seed in range(12)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda lines: by_glyphcast(lines, font, {}), texts))
    for lines, result in zip(texts, results):
        assert np.array_equal(result, by_harfbuzz(lines, font, "Latn", {}))
    assert 0 < font.cache.nbytes <= 200_000


@pytest.mark.parametrize("seed", range(4))
def test_damaged_rules_come_out_as_harfbuzz_shapes_them(seed):
    whole, pick = installed("Lato"), random.Random(seed)
    entry = TTFont(whole.path).reader.tables[pick.choice(["GSUB", "GPOS"])]
    data = bytearray(whole.data)
    for _ in range(4):
        data[entry.offset + pick.randrange(min(entry.length, 3000))] = pick.randrange(256)
    font, lines = gc.Font.load(data), lines_of(LATIN.split(), seed, 2500)
    assert np.array_equal(by_glyphcast(lines, font, {}), by_harfbuzz(lines, font, "Latn", {}))
