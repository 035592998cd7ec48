"""The shelf packer, as build plates use it: one piece at a time, in no order."""

import itertools

import numpy as np
import shapely

from glyphcast.geometry.packing import Shelves


def test_pieces_keep_their_gap_from_each_other_and_from_the_edge():
    bed, boxes = Shelves(220.0, 180.0, gap=3.0), []
    for width, height in np.random.default_rng(1).uniform(4, 50, (200, 2)):
        if corner := bed.add(width, height):
            boxes.append(shapely.box(*corner, corner[0] + width, corner[1] + height))
    assert shapely.box(3, 3, 217, 177).covers(shapely.union_all(boxes))
    assert min(a.distance(b) for a, b in itertools.combinations(boxes, 2)) > 3 - 1e-9


def test_equal_pieces_fill_a_whole_grid():
    bed = Shelves(220.0, 180.0, gap=3.0)
    assert sum(bed.add(50.0, 20.0) is not None for _ in range(40)) == 4 * 7


def test_the_last_shelf_grows_for_a_taller_piece():
    bed = Shelves(100.0, 40.0, gap=3.0)
    assert [bed.add(30.0, height) for height in (20.0, 34.0, 35.0)] == [(3, 3), (36, 3), None]
