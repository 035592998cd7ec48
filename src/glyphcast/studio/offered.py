"""Which options the studio offers for each product, and which part of a work holds each."""

from functools import cache
from typing import Literal

from glyphcast.core.options import NO_FLAG, Option, declared
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.plan import picture_options
from glyphcast.jobs.registry import maker

Holder = Literal["options", "picture", "batch"]
HOLDERS: tuple[Holder, ...] = ("options", "picture", "batch")

_BATCH = ("pack", "sheet", "encoding")  # The others would start processes, or lose files.
_WITHHELD = {"render": {"design"}}  # A design file would read other files in turn.


@cache
def offered(make: str, holder: Holder) -> dict[str, Option]:
    """Return the options that this part of a work may hold, by keyword.

    `options` say what the thing is, `picture` how it is shown and moves, and `batch` how a table
    is read and packed. Raises OptionError if there is no such product.
    """
    product = maker(make)
    if holder == "batch":
        return {name: declared(BatchOptions)[name] for name in _BATCH}
    if holder == "picture":
        return picture_options()
    elsewhere = {*_WITHHELD.get(make, ()), *(picture_options() if make == "render" else ())}
    return {
        name: option
        for name, option in product.options.items()
        if option.flag != NO_FLAG and name not in elsewhere
    }
