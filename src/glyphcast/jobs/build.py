"""Making what a design describes."""

from typing import Any

from glyphcast.core.files import Destination, FilePath
from glyphcast.io.formats import Format, format_of
from glyphcast.jobs.design import Design, as_design
from glyphcast.jobs.results import layouts_of, summary_line, warnings_of
from glyphcast.text.layout import Layout

_CURVES = ("along", "arc", "path", "cylinder", "sphere")
_LONG_TEXT = 500  # characters. A shorter text is made sooner than it could be measured twice.


def build(design: Design | FilePath, path: FilePath, force: bool = False) -> str:
    """Make what a design, or its file, describes, and return the report that the command prints.

    No file that the design reads is ever replaced. A side file that someone else wrote, such as
    an OBJ's .mtl, is replaced only with `force`.

    >>> print(gc.build(gc.Design("sign", "Olivia", hole=4), "keychain.3mf"))
    """
    destination = Destination.of(path, force)
    if not isinstance(design, Design):
        destination = destination.reading([design])
    design = as_design(design)
    maker, options = design.maker, design.effective_options()
    destination, kind = format_of(destination.reading(inputs_of(design)), maker.suffixes)
    _refuse_early(design, options, destination, kind)
    if maker.uses_opengl and kind.takes in ("pixels", "film") and not options.get("raytrace"):
        from glyphcast.rendering.offscreen import warm_up

        warm_up()  # OpenGL starts while the text is meshed.

    result = maker.make(design.text, options)
    layouts = layouts_of(result, maker, design.text, options)
    # Markup and fallback bring fonts that no option names.
    fonts = [font.path for layout in layouts for font in layout.fonts if font.path]
    paths = result.save(destination.reading(fonts))
    warnings = [*warnings_of(result, kind.suffix), *(f"{note}." for note in design.idle_notes())]
    lines = [summary_line(result, kind.suffix, layouts, paths)]
    if hasattr(result, "usage"):
        lines += result.usage(paths[0])
    lines += (f"warning: {words}" for words in warnings)
    return "\n".join(filter(None, [*lines, design.note]))


def _refuse_early(
    design: Design, options: dict[str, Any], destination: Destination, kind: Format
) -> None:
    """Raise, before the work is done, what saving its result would raise."""
    maker = design.maker
    side_suffixes = getattr(maker.result_class, "SIDE_SUFFIXES", ())
    side = [destination.path.with_suffix(suffix) for suffix in side_suffixes]
    destination.check(side, side)
    if kind.takes == "bodies":
        kind.load().check_collider(str(options.get("collider")).lower())
    if maker.uses_opengl:
        from glyphcast.rendering.rendering import check_format

        check_format(kind, options)
    is_long = len(design.text or "") > _LONG_TEXT
    is_straight_piece = maker.can_be_packed and options.keys().isdisjoint(_CURVES)
    if is_long and is_straight_piece and kind.prints:
        from glyphcast.extrusion.feasibility import check_centred_text

        text, _ = maker.laid_out(design.text, options)
        if isinstance(text, Layout):
            check_centred_text(text)


def inputs_of(design: Design) -> list[str]:
    """Return the paths of the files that a design names, and those of a design that it draws."""
    paths: list[str] = []
    design.relocated(paths.append)
    if design.maker.uses_opengl and (drawn := design.options.get("design")):
        Design.load(drawn).relocated(paths.append)
    return paths
