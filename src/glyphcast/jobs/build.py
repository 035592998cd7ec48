"""Making what a design describes."""

from pathlib import Path
from typing import Any

from glyphcast.core.errors import OptionError, OutputError
from glyphcast.core.files import Destination, FilePath, as_path
from glyphcast.core.manifest import Manifest
from glyphcast.io.formats import FORMATS, Format, format_of
from glyphcast.jobs import staging
from glyphcast.jobs.design import Design, as_design
from glyphcast.jobs.design import inputs_of as inputs_of
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.registry import maker as maker_of
from glyphcast.jobs.results import layouts_of, summary_line, warnings_of
from glyphcast.text.layout import Layout

_CURVES = ("along", "arc", "path", "cylinder", "sphere")
_LONG_TEXT = 500  # characters. A shorter text is made sooner than it could be measured twice.


def build(design: Design | FilePath, path: FilePath | None = None, force: bool = False) -> str:
    """Make what a design, or its file, describes, and return the report that the command prints.

    If its file has a `format`, the path may be left out: it is then named after that file, and lies
    beside it. If its file has rows, the path is a folder for them all, or a file for the first.

    No file that the design reads is ever replaced. A side file that someone else wrote, such as
    an OBJ's .mtl, is replaced only with `force`.

    >>> print(gc.build(gc.Design("sign", "Olivia", hole=4), "keychain.3mf"))
    """
    design = as_design(design)
    if design.plan.rows is not None:
        from glyphcast.jobs.batch import batch
        from glyphcast.jobs.outcome import report_of
        from glyphcast.jobs.own_rows import first_piece

        if path is None or as_path(path).suffix.lower() not in FORMATS:
            folder = _named_after(design, "") if path is None else path
            return report_of(batch(design, None, folder, force=force), folder)
        design = first_piece(design)
    if path is None:
        return _build_beside(design, force)
    return _build(design, Destination.of(path, force))


def _named_after(design: Design, suffix: str | None) -> Path:
    """Return the path of the design's file with another suffix, or raise OptionError."""
    if design.file is None or suffix is None:
        raise OptionError("this design names no format. Give -o FILE, such as -o piece.stl.")
    return design.file.with_suffix(suffix)


def _build_beside(design: Design, force: bool) -> str:
    """Build to a name that the user did not give, and so replace only an earlier build."""
    path = _named_after(design, design.plan.suffix)
    manifest = Manifest(path.parent, f"build {path.name}")
    if path.exists() and not force and not manifest.unchanged([path]):
        raise OutputError(
            f"{str(path)!r} is in the way: it was not built from this design, or has been changed "
            "since. Give -o FILE, or replace it with --force (force=True in Python)."
        )
    report = _build(design, Destination.of(path, force))
    manifest.discard()
    manifest.record([path])
    return report


def _build(design: Design, destination: Destination) -> str:
    destination = destination.reading(inputs_of(design))
    if design.file:
        destination = destination.reading([design.file])
    destination, kind = format_of(destination, staging.suffixes_of(design))
    design = staging.fitted(design, kind)
    maker, options = design.maker, design.effective_options()
    subject: str | Design | None = design.text
    picture = staging.picture_for(design, kind)
    if picture is not None:
        maker, subject, options = maker_of("render"), design, picture
    _refuse_early(maker, design.text, options, destination, kind)
    if maker.uses_opengl and kind.takes in ("pixels", "film") and not options.get("raytrace"):
        from glyphcast.rendering.offscreen import warm_up

        warm_up()  # OpenGL starts while the text is meshed.

    result = maker.make(subject, options)
    layouts = layouts_of(result, design.maker, design.text, design.effective_options())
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
    maker: Maker, text: str | None, options: dict[str, Any], destination: Destination, kind: Format
) -> None:
    """Raise, before the work is done, what saving its result would raise."""
    side_suffixes = getattr(maker.result_class, "SIDE_SUFFIXES", ())
    side = [destination.path.with_suffix(suffix) for suffix in side_suffixes]
    destination.check(side, side)
    if kind.takes == "bodies":
        kind.load().check_collider(str(options.get("collider")).lower())
    if maker.uses_opengl:
        from glyphcast.rendering.rendering import check_format

        check_format(kind, options)
    is_long = len(text or "") > _LONG_TEXT
    is_straight_piece = maker.can_be_packed and options.keys().isdisjoint(_CURVES)
    if is_long and is_straight_piece and kind.prints:
        from glyphcast.extrusion.feasibility import check_centred_text

        layout, _ = maker.laid_out(text, options)
        if isinstance(layout, Layout):
            check_centred_text(layout)
