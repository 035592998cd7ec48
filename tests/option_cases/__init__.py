"""What shows that each option has an effect. Each entrance has a module of its name, in lower case.

A module has `CASES`, a `Case` for each of its entrance's keywords, and `made(text, **keywords)`,
which returns something that differs if the results do. The cases that many share are in `shared`.

A module may name keywords that are known as `WITHOUT_EFFECT` or `REFUSED` there, with the reason.
The test holds that they are, so that those lists cannot go stale.
"""

import tempfile
from pathlib import Path


class Case:
    """A value for an option, with the text and the other options with which it shows.

    `typed` is the value as its flag takes it, if that is not `str(value)`.
    """

    def __init__(self, value, text="AV", typed=None, **others):
        self.value, self.text, self.others = value, text, others
        self.typed = typed or str(value)


def saved(result, *suffixes):
    """Return the bytes of every file that the result is saved as, in these formats."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [path for suffix in suffixes for path in result.save(Path(folder, f"it{suffix}"))]
        return [path.read_bytes() for path in paths]
