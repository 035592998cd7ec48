"""Which way one column follows another."""

from collections import Counter

from glyphcast.font.fallback import EAST_ASIAN
from glyphcast.text.characters import script_of

RIGHTWARD = frozenset({"Mong", "Phag"})


def columns_run_rightward(text: str) -> bool:
    """Return whether the text has more letters of Mongolian's kind than of Chinese's."""
    letters: Counter[str] = Counter()
    for char, count in Counter(text).items():
        if char.isalpha():
            letters[script_of(char)] += count
    rightward = sum(letters[script] for script in RIGHTWARD)
    return rightward > sum(letters[script] for script in EAST_ASIAN)
