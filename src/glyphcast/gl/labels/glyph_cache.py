"""What is drawn many times, kept once: glyphs' pixels, curves and triangles."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

import numpy as np

from glyphcast.core.arrays import Bools, Pixels, Singles
from glyphcast.core.errors import LimitError
from glyphcast.geometry.packing import Shelves
from glyphcast.gl.labels.textures import WIDTH, RecordTexture, Texture

_Key = TypeVar("_Key", bound=Hashable)

MAX_SIDE = 8192
_FREE_TEXELS = 2**18  # of each kind, that are filled before anything is evicted
_FREE_ITEMS = 4096


class ItemKind(IntEnum):
    """How a quad is filled. The shaders get these names."""

    NOTHING = 0
    BOX = 1
    MASK = 2
    PICTURE = 3
    FIELD = 4
    CURVES = 5
    CHUNKS = 6  # not a quad, but so many triangles or lines


class Item(NamedTuple):
    kind: ItemKind
    box: Sequence[float] = (0, 0, 0, 0)  # left, bottom, right and top, in ems from the pen
    pixels: Pixels | None = None
    texels: Singles | None = None  # (n, 4)
    size: float = 0  # its triangles or lines; for a field, the ems that its values span
    scale: float = 0  # pixels to the em; for a mesh, the depth in ems at which it was built


class GlyphCache:
    """An item's record is its box; its pixels' rectangle; and its address, size, kind and scale.

    Items keep their numbers while they are in use, however their contents are moved.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.records, self.data = RecordTexture(4), RecordTexture(1)
        self.atlas = Texture(np.zeros((1, 1, 4), np.uint8))
        self.items = [Item(ItemKind.NOTHING)]
        self.kinds: frozenset[ItemKind] = frozenset()  # that it has ever held
        self.kept: set[int] = set()  # items that are in use, though no copy draws them
        self._numbers: dict[Hashable, int] = {}
        self._free: list[int] = []
        self._waiting: list[int] = []
        self._shelves, self._end = Shelves(0, 0), 0
        self._room, self._most_items = min(_FREE_TEXELS, limit // 32), _FREE_ITEMS

    def fetch(self, keys: list[_Key], make: Callable[[list[_Key]], Sequence[Item]]) -> list[int]:
        """Each key's number. New items have no place until `settle`."""
        if new := [key for key in dict.fromkeys(keys) if key not in self._numbers]:
            for key, item in zip(new, make(new), strict=True):
                number = self._free.pop() if self._free else len(self.items)
                self.items[number : number + 1] = [item]
                self._numbers[key], self.kinds = number, self.kinds | {item.kind}
                self._waiting.append(number)
        return [self._numbers[key] for key in keys]

    def settle(self, in_use: Callable[[int], Bools]) -> bool:
        """Place the new items; were any evicted? `in_use(n)` says which of n numbers are drawn."""
        if not self._waiting:
            return False
        self.records.reserve(len(self.items))
        if len(self._numbers) <= self._most_items and all(map(self._placed, self._waiting)):
            self._waiting.clear()
            return False
        used = in_use(len(self.items))
        for key, number in list(self._numbers.items()):
            if not used[number] and number not in self.kept:
                self.items[number] = self.items[0]
                self._free.append(self._numbers.pop(key))
        self._waiting = list(self._numbers.values())
        self._repack()
        self._waiting.clear()
        return True

    def _repack(self) -> None:
        """With as much room to spare as is taken, if the limit allows."""
        items = [self.items[number] for number in self._waiting]
        texels = sum(len(item.texels) for item in items if item.texels is not None)
        sizes = np.array([(0, 0), *(i.pixels.shape[:2] for i in items if i.pixels is not None)])
        if texels > (most := min(self.limit // 16, WIDTH * MAX_SIDE)):
            raise self._full()
        self._room = min(max(self._room, 2 * texels), most)
        self._most_items = max(self._most_items, 2 * len(items))
        self._waiting.sort(key=lambda n: -len(p) if (p := self.items[n].pixels) is not None else 0)
        height, width = self.atlas.pixels.shape[:2]
        wanted = max(2 * (sizes + 1).prod(1).sum(), _FREE_TEXELS) if len(sizes) > 1 else 0
        while True:
            larger = (2 * width, height) if width <= height else (width, 2 * height)
            may_grow = 8 * width * height + 16 * texels <= self.limit and larger[0] <= MAX_SIDE
            if width * height >= wanted or not may_grow:
                self.atlas.clear(width, height)
                self._shelves, self._end = Shelves(width, height), 0
                if all(map(self._placed, self._waiting)):
                    return
                if not may_grow:
                    raise self._full()
            width, height = larger

    def _full(self) -> LimitError:
        self._most_items = 0  # so that the next attempt begins by evicting
        return LimitError(
            f"the glyphs in use need over {self.limit / 2**20:g} MiB, or a texture over "
            f"{MAX_SIDE:,} pixels a side. Raise atlas_bytes, or show fewer glyphs and sizes."
        )

    def _placed(self, number: int) -> bool:
        item, address = self.items[number], self._end
        rect: Any = 0, 0, 0, 0
        if item.pixels is not None:
            height, width = item.pixels.shape[:2]
            if (corner := self._shelves.add(width, height)) is None:
                return False
            self.atlas.paste(item.pixels, *corner)
            rect = *corner, width, height
        if item.texels is not None:
            if address + len(item.texels) > self._room:
                return False
            self._end += len(item.texels)
            self.data.reserve(self._end)
            self.data.write(slice(address, self._end), item.texels)
        record = *item.box, *rect, address, item.size, item.kind, item.scale
        self.records.write(number, record, slice(12))
        return True
