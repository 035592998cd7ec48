import pickle
import random
import string
import tracemalloc

import pytest
from judges import installed, same_arrays

import glyphcast as gc


def fresh_fonts():
    names = "Dancing Script Bold", "Kaushan Script", "Lato Black", "Open Sans"
    return [pickle.loads(pickle.dumps(installed(name))) for name in names]


def words(count):
    generator = random.Random(1)
    return ["".join(generator.choices(string.ascii_lowercase, k=6)) for _ in range(count)]


@pytest.mark.parametrize("options", [{"bevel": 0.02}, {"depth": 0, "quality": 4}])
def test_the_caches_of_all_fonts_keep_within_one_bound(options, monkeypatch):
    bound = 2**22 if "bevel" in options else 2**19
    monkeypatch.setattr("glyphcast.core.cache.PROCESS_BYTES", bound)
    fonts, most = fresh_fonts(), 0
    first = gc.extrude("first", font=fonts[0], **options)
    tracemalloc.start()
    try:
        for nth, word in enumerate(words(120)):
            gc.extrude(word, font=fonts[nth % len(fonts)], **options)
            most = max(most, tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert bound / 2 < most < bound * 4 / 3
    assert same_arrays(first, gc.extrude("first", font=fonts[0], **options))
