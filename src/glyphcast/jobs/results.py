"""What a product's result offers, and the report that is made from that.

Every result has `SUFFIXES`, `save(path, force)` and `summary(suffix)`. Where they apply, it has:

    layouts            its texts, for the note on fonts
    report()           findings, which a command prints with their fixes
    remarks()          the same in a few words and with no fix, for a batch's rows
    notes(suffix)      warnings about this format
    usage(path)        lines that say which of its files each program wants
    mesh(), parts()    its solid, and one for each filament, to be packed on a printer's bed
    on_bed()           its solids as they lie on a bed, if they are not printed in place
    drawing_for(suffix), cutting    its Drawing and its CutOptions, to be packed on sheets
    picture()          its flat picture, or a sheet of them in `pages`, for the studio
    scene()            what a picture of it shows, if it is not itself a solid
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from glyphcast.jobs.maker import Maker
from glyphcast.jobs.report import fonts_note
from glyphcast.text.layout import Layout

_MOST_LISTED = 4  # More files than this, such as a film's frames, are named by the first and last.


def layouts_of(result: Any, maker: Maker, text: Any, options: Mapping[str, Any]) -> list[Layout]:
    """Return the texts on a result. If it does not list them, they are laid out again."""
    if layouts := getattr(result, "layouts", ()):
        return list(layouts)
    text, _ = maker.laid_out(text, options)
    return [text] if isinstance(text, Layout) else []


def summary_line(result: Any, suffix: str, layouts: Sequence[Layout], paths: Sequence[Path]) -> str:
    """Return the line that says what was made, in which fonts, and where it is."""
    facts = ", ".join(filter(None, [result.summary(suffix), fonts_note(layouts)]))
    if len(paths) > _MOST_LISTED and len({path.suffix for path in paths}) == 1:
        return f"{facts}: {paths[0]} to {paths[-1]}"
    return f"{facts}: {' '.join(map(str, paths))}"


def warnings_of(result: Any, suffix: str) -> list[str]:
    """Return the warnings about a result in this format, each with its fix."""
    findings = result.report() if _is_checked(result, "report", suffix) else []
    return [*(finding.message for finding in findings), *_notes(result, suffix)]


def remarks_of(result: Any, suffix: str) -> list[str]:
    """Return the same warnings in short. No fix is worked out, since that makes the piece again."""
    remarks = result.remarks() if _is_checked(result, "remarks", suffix) else []
    return [*remarks, *_notes(result, suffix)]


def _is_checked(result: Any, method: str, suffix: str) -> bool:
    """Return whether the result has this method, and its findings bear on this format."""
    is_printed = not hasattr(result, "is_printed") or result.is_printed(suffix)
    return hasattr(result, method) and is_printed


def _notes(result: Any, suffix: str) -> list[str]:
    return list(result.notes(suffix)) if hasattr(result, "notes") else []
