"""Making what a design describes."""

import os

from glyphcast.core.files import Destination
from glyphcast.extrusion.feasibility import check_centred_text
from glyphcast.io.formats import format_of
from glyphcast.jobs.design import Design, as_design
from glyphcast.jobs.registry import maker
from glyphcast.text.layout import Layout

# The side files that these makers always write. Knowing them lets a job be refused before its work.
_SIDE_SUFFIXES = {"atlas": (".json", ".fnt"), "kit": (".json",)}
_CENTRING = ("sign", "emboss")  # These put the middle of their text near the origin.
_CURVES = ("along", "arc", "path", "cylinder", "sphere")


def build(
    design: Design | str | os.PathLike[str], path: str | os.PathLike[str], force: bool = False
) -> str:
    """Make what a design, or its file, describes, and return the report that the command prints.

    No file that the design reads is ever replaced. A side file that someone else wrote, such as
    an OBJ's .mtl, is replaced only with `force`.
    """
    destination = Destination.of(path, force)
    if not isinstance(design, Design):
        destination = destination.reading([design])
    design = as_design(design)
    module = maker(design.make)
    destination, kind = format_of(destination.reading(inputs_of(design)), module.FORMS)
    side = [destination.path.with_suffix(suffix) for suffix in _SIDE_SUFFIXES.get(design.make, ())]
    destination.check(side, side)
    if kind.module == "mjcf":
        from glyphcast.io.mjcf import check_collider

        check_collider(str(design.options.get("collider")).lower())

    text, options = module.lay_out(design.text, design.options)
    if isinstance(text, Layout):  # Markup and fallback bring fonts that no option names.
        destination = destination.reading(font.path for font in text.fonts if font.path)
        if kind.prints and design.make in _CENTRING and not design.options.keys() & _CURVES:
            check_centred_text(text)
    return "\n".join(filter(None, [module.make(text, options, destination), design.note]))


def inputs_of(design: Design) -> list[str]:
    """Return the paths of the files that a design names, and those of a design that it draws."""
    paths: list[str] = []
    design.relocated(paths.append)
    if drawn := design.options.get("design"):
        Design.load(drawn).relocated(paths.append)
    return paths
