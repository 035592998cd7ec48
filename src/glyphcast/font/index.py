"""The installed fonts: where they are, and an index of them kept on disk."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb

from glyphcast.core.arrays import Bools
from glyphcast.core.errors import GlyphcastError
from glyphcast.core.files import write_files
from glyphcast.core.folders import cache_folder
from glyphcast.core.manifest import identity
from glyphcast.core.threads import reported
from glyphcast.font import load as container
from glyphcast.font import metadata as describe

BUNDLED = Path(__file__).with_name("data")
OUTLINE_EMOJI = os.path.abspath(BUNDLED / "NotoEmoji-Regular.ttf")
BLOCK = 128
_PACKAGE_PREFIX = "fontpkg_"  # PyPI's fontpkg-NAME keeps its fonts in fontpkg_NAME/files
_INDEX_NAME = "fonts-1.json"  # numbered by the fields of InstalledFace


class InstalledFace(NamedTuple):
    """One face of an installed font file, as `gc.fonts` lists it.

    >>> [face.style for face in gc.fonts("Open Sans")]
    """

    path: str
    face_index: int
    family: str
    style: str
    families: list[str]  # every name of the family, in any language
    full_names: list[str]  # names of this face alone
    weight: float  # 400 is regular, 700 bold
    width: float  # 100 is normal
    italic: bool
    axes: dict[str, list[float]]  # tag: least and most
    instances: list[str]
    outlines: bool  # false for a font of bitmaps
    color: bool
    serif: bool
    language: str  # whose forms of the ideographs it has, if it says
    scripts: list[str]  # that it has shaping rules for
    blocks: str  # a hexadecimal bit for each BLOCK of characters in which it has any
    full_blocks: str  # the same for those of which it has a good part

    @property
    def packaged(self) -> bool:
        """Whether it came with a Python package, and so gives way to the system's own fonts."""
        return is_packaged(self.path)

    def __repr__(self) -> str:
        return f"<InstalledFace {self.family} {self.style}: {self.path}>"


def is_packaged(path: str) -> bool:
    """Return whether a font file is a font package's, or the emoji font that ships inside."""
    return path == OUTLINE_EMOJI or os.sep + _PACKAGE_PREFIX in path


def font_folders() -> list[Path]:
    """Return where fonts are looked for. Of two equal faces, that in the earlier folder wins."""
    home, env = Path(os.path.expanduser("~")), os.environ
    folders: list[str | Path] = [*env.get("GLYPHCAST_FONT_PATH", "").split(os.pathsep)]
    platform: str = sys.platform
    if platform == "win32":
        local = env.get("LOCALAPPDATA") or home / "AppData/Local"
        windows = env.get("WINDIR", "C:/Windows")
        folders += [Path(local, "Microsoft/Windows/Fonts"), Path(windows, "Fonts")]
    elif platform == "darwin":
        folders += [home / "Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
        folders += Path("/System/Library").glob("AssetsV2/com_apple_MobileAsset_Font*")
    else:
        shared = env.get("XDG_DATA_DIRS", "").split(":")
        folders += [Path(env.get("XDG_DATA_HOME") or home / ".local/share", "fonts")]
        folders += [home / ".fonts", *(Path(folder, "fonts") for folder in shared if folder)]
        folders += ["/usr/local/share/fonts", "/usr/share/fonts"]
    folders += [BUNDLED, *_package_folders()]
    return [Path(os.path.abspath(folder)) for folder in folders if folder]


def _package_folders() -> Iterator[str]:
    """Yield the font folder of each font package on Python's path.

    The packages also declare entry points, but to read those takes far longer than this.
    """
    for entry in sys.path:
        with suppress(OSError):
            names = [name for name in os.listdir(entry or ".") if name.startswith(_PACKAGE_PREFIX)]
            for name in sorted(filter(str.isidentifier, names)):  # not its .dist-info
                yield os.path.join(entry, name, "files")


_lock = threading.Lock()


def installed_faces() -> list[InstalledFace]:
    """Return every installed face. Only files that are new or have changed are read."""
    import orjson

    path = cache_folder() / _INDEX_NAME
    with _lock:
        known = _read_index(path)
        stamps = dict(_font_files())
        stale = [
            file for file, stamp in stamps.items() if file not in known or known[file][0] != stamp
        ]
        for file in reported("Indexing fonts", stale):
            known[file] = stamps[file], _read_faces(file)
        if stale or len(known) != len(stamps):
            rows = {file: (stamps[file], list(map(tuple, known[file][1]))) for file in stamps}
            # The index only saves time: on a read-only home, fonts are read each time.
            with suppress(OSError, GlyphcastError, orjson.JSONEncodeError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_files({path: lambda file: file.write(orjson.dumps(rows))})
    return [face for file in stamps for face in known[file][1]]


def _read_index(path: Path) -> dict[str, tuple[Any, list[InstalledFace]]]:
    import orjson

    try:
        rows = orjson.loads(path.read_bytes())
        return {
            file: (stamp, list(map(InstalledFace._make, faces)))
            for file, (stamp, faces) in rows.items()
        }
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _font_files() -> Iterator[tuple[str, list[int]]]:
    """Yield each font file, with its size and time of change."""
    seen = set()
    for root in font_folders():
        for folder, children, names in os.walk(root, followlinks=True):
            real = identity(folder)  # however it was reached
            if real in seen:
                children.clear()
                continue
            seen.add(real)
            children.sort()
            for name in sorted(names):
                if name[name.rfind(".") :].lower() in container.SUFFIXES:
                    file = folder + os.sep + name
                    with suppress(OSError):
                        status = os.stat(file)
                        yield file, [status.st_size, status.st_mtime_ns]


def _read_faces(path: str) -> list[InstalledFace]:
    """Return a file's faces, or none if it is no usable font. Opening it by its path tells why."""
    try:
        data = container.unpacked(container.read_file(path), path)
        faces = [container.open_face(data, nth, path) for nth in range(container.face_count(data))]
        return [_summary(path, nth, face) for nth, face in enumerate(faces)]
    except GlyphcastError:
        return []


def _summary(path: str, index: int, face: hb.Face) -> InstalledFace:
    names, font = hb.OTNameIdPredefined, hb.Font(face)
    counts = np.bincount(np.fromiter(face.unicodes, np.intp) // BLOCK)
    blocks, full_blocks = _hex_bits(counts > 0), _hex_bits(counts > BLOCK // 3)
    return InstalledFace(
        path,
        index,
        describe.family(face),
        describe.style(face),
        describe.all_names(face, names.TYPOGRAPHIC_FAMILY, names.FONT_FAMILY),
        describe.all_names(face, names.FULL_NAME, names.POSTSCRIPT_NAME),
        describe.weight(font),
        font.get_style_value(hb.StyleTag.WIDTH),
        describe.is_italic(font),
        {tag: [axis.minimum, axis.maximum] for tag, axis in describe.axes(face).items()},
        list(describe.instances(face)),
        container.has_outlines(face),
        face.has_color_layers or face.has_color_paint,
        describe.is_serif(face),
        describe.east_asian_language(face),
        describe.scripts(face),
        blocks,
        full_blocks,
    )


def _hex_bits(flags: Bools) -> str:
    """Return flags as a hexadecimal number, in which the first is the lowest bit."""
    packed = np.packbits(flags, bitorder="little").tobytes()
    return f"{int.from_bytes(packed, 'little'):x}"
