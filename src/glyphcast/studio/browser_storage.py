"""The designs that a browser holds under `glyphcast-studio-1`, as works.

That record has a design for each tab: {tab, theme, tabs: {NAME: {text, options, output, table,
table_file, moving, motion}}}. An `output` is a product and a suffix, such as "mesh.stl". The
options of a tab are those of all its products together.
"""

import hashlib
import json
import time
from pathlib import Path
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.jobs.plan import FLAT_PICTURE
from glyphcast.studio.durable import write_durably
from glyphcast.studio.offered import HOLDERS, offered
from glyphcast.studio.order import NOT_UNDERSTOOD, is_work
from glyphcast.studio.shelf import Kept, Shelf

# The products of each tab, with the usual format of each.
_PRODUCTS = {
    "text": {"mesh": ".stl", "render": ".png", "colliders": ".glb"},
    "logo": {"logo": ".png"},
    "sign": {"sign": ".3mf"},
    "batch": {"sign": ".3mf"},
    "atlas": {"atlas": ".png", "kit": ".glb"},
}
_ALWAYS_MOVING = ("render.gif", "render.mp4", "render.glb")


def carry_over(stored: dict[str, Any], shelf: Shelf, receipts: Path) -> None:
    """Keep each design that has no receipt yet. That of the open tab becomes the latest.

    The receipt, an empty file, stops a design that the user has deleted from coming back.
    """
    tabs = stored.get("tabs")
    whole = receipts / _digest(stored)
    if not isinstance(tabs, dict) or whole.exists():
        return
    names = sorted(
        tabs.keys() & _PRODUCTS.keys(), key=lambda name: (name != stored.get("tab"), name)
    )
    works = [work for name in names for work in _works_of(name, tabs[name])]
    now = time.time_ns() // 10**6
    for age, work in enumerate(works):
        name = _digest(work)
        if not (receipts / name).exists():
            record = {"id": name, "step": 0, "changed": now - age, "held": False, "work": work}
            shelf.keep(Kept.of(record))
            write_durably(receipts / name, b"")
    write_durably(whole, b"")  # Later starts then need not load each product.


def _digest(record: dict[str, Any]) -> str:
    try:
        text = json.dumps(record, sort_keys=True)
    except RecursionError:
        raise OptionError(NOT_UNDERSTOOD) from None
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _works_of(tab_name: str, tab: Any) -> list[dict[str, Any]]:
    """Return the tab's work, and one more for each other product that its options were set for."""
    if not isinstance(tab, dict) or not isinstance(tab.get("options"), dict):
        return []
    products = _PRODUCTS[tab_name]
    chosen, _, ending = str(tab.get("output")).partition(".")
    if chosen not in products:
        chosen, ending = next(iter(products)), ""
    first = _work(tab_name, tab, chosen, f".{ending}" if ending else products[chosen])

    works = [first]
    left = tab["options"].keys() - _option_names(first)
    for make, suffix in products.items():
        other = _work(tab_name, tab, make, suffix)
        if left & _option_names(other):
            works.append(other)
            left -= _option_names(other)
    return [work for work in works if is_work(work)]


def _work(tab_name: str, tab: dict[str, Any], make: str, suffix: str) -> dict[str, Any]:
    options = dict(tab["options"])
    if tab.get("moving") or make + suffix in _ALWAYS_MOVING:
        options["animate"] = [tab.get("motion") or ("wave" if "mode" in options else "spin")]
    if make != "render":
        options.pop("mode", None)  # Only a title is drawn flat.

    work: dict[str, Any] = {"make": make, "text": tab.get("text") or ""}
    for holder in HOLDERS:
        names = [name for name in options if name in offered(make, holder)]
        work[holder] = {name: options.pop(name) for name in names}
    if (make, suffix) == ("logo", ".png"):
        suffix = FLAT_PICTURE
    table: dict[str, Any] | None = None
    if tab_name == "batch":
        table = {"typed": tab.get("table") or "", "file": tab.get("table_file"), "edits": {}}
    return work | {"table": table, "format": suffix, "files": {}}


def _option_names(work: dict[str, Any]) -> set[str]:
    return {name for holder in HOLDERS for name in work[holder]}
