"""What is drawn many times, kept once: glyphs' pixels, curves and triangles."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

import numpy as np

from glyphcast.core.arrays import Bools, Pixels, Singles
from glyphcast.core.errors import LimitError
from glyphcast.geometry.packing import Shelves
from glyphcast.gl.labels.textures import WIDTH, RecordTexture, Texture

_Key = TypeVar("_Key", bound=Hashable)

MAX_SIDE = 8192
_PIXEL_BYTES = 4  # in the atlas
_TEXEL_BYTES = 16  # in the data texture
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
    PANEL = 7  # the background of a label or of a span, which is a quad in every mode


class Item(NamedTuple):
    """One thing to draw. Its pixels go in the atlas, and its texels in the data texture."""

    kind: ItemKind
    box: Sequence[float] = (0, 0, 0, 0)  # left, bottom, right and top, in ems from the pen
    pixels: Pixels | None = None
    texels: Singles | None = None  # (n, 4)
    size: float = 0  # its triangles or lines; for a field, the ems that its values span
    scale: float = 0  # pixels to the em; for a mesh, the depth in ems at which it was built


class GlyphCache:
    """Items by number, in three textures: their `records`, their `data` and the pixels' `atlas`.

    When there is no room for a new item, those that nothing draws are evicted, and the rest are
    packed again. An item keeps its number while it is in use, however its contents are moved.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit  # bytes
        self.records = RecordTexture(4)
        self.data = RecordTexture(1)
        self.atlas = Texture(np.zeros((1, 1, 4), np.uint8))
        self.items = [Item(ItemKind.NOTHING)]
        self.kinds: frozenset[ItemKind] = frozenset()  # that it has ever held
        self.kept: set[int] = set()  # items that are in use, though no copy draws them
        self._numbers: dict[Hashable, int] = {}
        self._free_numbers: list[int] = []
        self._unplaced: list[int] = []
        self._shelves = Shelves(0, 0)
        self._data_end = 0  # in texels
        self._data_room = min(_FREE_TEXELS, limit // (2 * _TEXEL_BYTES))
        self._item_room = _FREE_ITEMS

    def fetch(self, keys: list[_Key], make: Callable[[list[_Key]], Sequence[Item]]) -> list[int]:
        """Return each key's item number. `make` makes the new items, which `settle` then places."""
        new_keys = [key for key in dict.fromkeys(keys) if key not in self._numbers]
        if new_keys:
            for key, item in zip(new_keys, make(new_keys), strict=True):
                self._numbers[key] = self._add(item)
        return [self._numbers[key] for key in keys]

    def settle(self, in_use: Callable[[int], Bools]) -> bool:
        """Place the new items, and return whether others may have been evicted for them.

        `in_use(n)` says which of the first n numbers are drawn. It raises LimitError if the items
        in use do not fit.
        """
        if not self._unplaced:
            return False
        self.records.reserve(len(self.items))
        fits = len(self._numbers) <= self._item_room and self._place_all()
        if not fits:
            self._evict(in_use(len(self.items)))
            self._repack()
        self._unplaced.clear()
        return not fits

    def _add(self, item: Item) -> int:
        """Return a number for the item."""
        if self._free_numbers:
            number = self._free_numbers.pop()
            self.items[number] = item
        else:
            number = len(self.items)
            self.items.append(item)
        self.kinds |= {item.kind}
        self._unplaced.append(number)
        return number

    def _evict(self, is_used: Bools) -> None:
        for key, number in list(self._numbers.items()):
            if not is_used[number] and number not in self.kept:
                self.items[number] = Item(ItemKind.NOTHING)
                self._free_numbers.append(number)
                del self._numbers[key]

    def _repack(self) -> None:
        """Place every item afresh, with as much room to spare as they take, if the limit allows."""
        self._unplaced = sorted(self._numbers.values(), key=self._height_of, reverse=True)
        items = [self.items[number] for number in self._unplaced]
        texels = sum(len(item.texels) for item in items if item.texels is not None)
        most_texels = min(self.limit // _TEXEL_BYTES, WIDTH * MAX_SIDE)
        if texels > most_texels:
            raise self._full()
        self._data_room = min(max(self._data_room, 2 * texels), most_texels)
        self._item_room = max(self._item_room, 2 * len(items))

        wanted_area = _atlas_area_for(items)
        height, width = self.atlas.pixels.shape[:2]
        while True:
            larger = (2 * width, height) if width <= height else (width, 2 * height)
            larger_bytes = _PIXEL_BYTES * larger[0] * larger[1] + _TEXEL_BYTES * texels
            may_grow = larger_bytes <= self.limit and larger[0] <= MAX_SIDE
            if width * height >= wanted_area or not may_grow:
                self.atlas.clear(width, height)
                self._shelves = Shelves(width, height)
                self._data_end = 0
                if self._place_all():
                    return
                if not may_grow:
                    raise self._full()
            width, height = larger

    def _height_of(self, number: int) -> int:
        pixels = self.items[number].pixels
        return 0 if pixels is None else len(pixels)

    def _full(self) -> LimitError:
        """Return the error for a full cache, and make the next attempt begin by evicting."""
        self._item_room = 0
        return LimitError(
            f"the glyphs in use need over {self.limit / 2**20:g} MiB, or a texture over "
            f"{MAX_SIDE:,} pixels a side. Raise atlas_bytes, or show fewer glyphs and sizes."
        )

    def _place_all(self) -> bool:
        """Place the items that have no place, and return whether there was room for all."""
        return all(self._place(number) for number in self._unplaced)

    def _place(self, number: int) -> bool:
        """Write an item's pixels, texels and record, and return whether there was room."""
        item, address = self.items[number], self._data_end
        rect = 0, 0, 0, 0
        if item.pixels is not None:
            height, width = item.pixels.shape[:2]
            corner = self._shelves.add(width, height)
            if corner is None:
                return False
            self.atlas.paste(item.pixels, *corner)
            rect = *corner, width, height
        if item.texels is not None:
            end = address + len(item.texels)
            if end > self._data_room:
                return False
            self.data.reserve(end)
            self.data.write(slice(address, end), item.texels)
            self._data_end = end
        record = *item.box, *rect, address, item.size, item.kind, item.scale
        self.records.write(number, record, slice(len(record)))
        return True


def _atlas_area_for(items: list[Item]) -> int:
    """Return twice the pixels that the items take up with their gaps, or 0 if they have none."""
    sizes = [item.pixels.shape[:2] for item in items if item.pixels is not None]
    if not sizes:
        return 0
    area = sum((height + 1) * (width + 1) for height, width in sizes)
    return max(2 * area, _FREE_TEXELS)
