"""Saving a piece that takes several files, such as a plate and the letters that fill it."""

from collections.abc import Mapping
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory

from glyphcast.core.files import Destination
from glyphcast.mesh.mesh import Mesh


def save_beside(
    destination: Destination, solids: Mapping[str, Mesh], slicer: str, compact: bool
) -> list[Path]:
    """Write each solid to `NAME-key`, or to `NAME` if its key is empty: all of them, or none."""
    main = destination.path
    with TemporaryDirectory() as folder:
        drafts = []
        for key, mesh in solids.items():
            name = f"{main.stem}-{key}{main.suffix}" if key else main.name
            drafts += mesh.save(
                Path(folder, name), mesh.units or "mm", slicer=slicer, compact=compact
            )
        files = {main.with_name(draft.name): draft.read_bytes() for draft in drafts}
    writers = {path: methodcaller("write", data) for path, data in files.items()}
    return destination.write(writers, side=files.keys(), series=True)
