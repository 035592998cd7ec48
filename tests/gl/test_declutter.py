"""A batch that declutters shows all that has room, nothing that overlaps, and does not flicker."""

import numpy as np
import pytest
import shapely
from shapely import affinity

import glyphcast as gc
from glyphcast.gl import TextBatch
from tests.gl.test_picking import camera


def shown(labels):
    return np.isfinite(labels.box[:, 0])


def one_by_one(shapes, priorities):
    """Return which shapes stay if each in turn is kept unless it overlaps one that was."""
    tree, stays = shapely.STRtree(shapes), np.zeros(len(shapes), bool)
    for nth in np.argsort(-priorities, kind="stable"):
        stays[nth] = not stays[tree.query(shapes[nth], "intersects")].any()
    return stays


@pytest.mark.parametrize("crowd", ["sparse", "dense", "heap", "chain", "mixed sizes", "rotated"])
def test_it_shows_what_taking_the_labels_one_by_one_would(canvas, crowd):
    random, count = np.random.default_rng(2), 1500
    places = random.uniform((100, 100), (800, 400), (count, 2))
    priorities = random.integers(0, 40, count)
    sizes, angles = np.full(count, 2.0 if crowd == "sparse" else 12.0), np.zeros(count)
    if crowd == "heap":
        places = places / 4 + 200
    elif crowd == "chain":
        places, priorities = places[places[:, 0].argsort()] * (1, 0.02) + (0, 99), 0 * priorities
    elif crowd == "mixed sizes":
        sizes = 2 + 40 * random.random(count) ** 12
    elif crowd == "rotated":
        angles = random.choice([0, 45, -30, 90, 200], count)
    batch = TextBatch(mode="msdf", declutter=True, anchor="center")
    labels = batch.add_many(
        ["Name"] * count, position=places, priority=priorities, size=sizes, rotation=angles
    )
    batch.draw()

    block = gc.layout("Name", anchor="center").bounds.ravel()
    shapes = [
        affinity.translate(affinity.rotate(shapely.box(*block * size), angle), *place)
        for place, size, angle in zip(places, sizes, angles)
    ]
    expected = one_by_one(shapely.buffer(shapes, -0.01, join_style="mitre"), priorities)
    assert 5 < expected.sum() < count
    assert (shown(labels) == expected).all()


def test_a_hidden_label_is_not_drawn_or_picked_until_it_has_room(canvas):
    batch = TextBatch(declutter=True, size=40, position=(100, 100))
    minor, major = batch.add_many(["minor", "major"], color=["red", "blue"], priority=[1, 2])

    def drawn():
        return tuple(canvas.shot(batch)[..., [0, 2]].any((0, 1)))

    assert drawn() == (False, True) and minor.box is None and minor.visible
    assert batch.draw_calls == 1
    minor.priority = 3
    assert drawn() == (True, False) and batch.pick(110, 110) is minor
    batch.declutter = False
    assert drawn() == (True, True)
    batch.declutter = True
    minor.visible = False
    assert drawn() == (False, True)
    minor.visible = True
    assert drawn() == (True, False)
    minor.remove()
    assert drawn() == (False, True) and batch.pick(110, 110) is major


@pytest.mark.parametrize(
    "options",
    [{"position": (0, 0, 12)}, {"position": (0, 0, -90)}, {"clip": (0, 0, 9, 9)}, {"text": ""}],
)
def test_a_label_that_cannot_be_seen_hides_nothing(canvas, options):
    batch = TextBatch(declutter=True, billboard=True, screen_size=True, anchor="center")
    label, rival = batch.add_many(["Label", "Rival"], priority=[0, 9], background="navy")
    batch.draw(camera(0))
    assert label.box is None
    rival.set(**options)
    batch.draw(camera(0))
    assert label.box


def test_an_overlap_off_the_screen_hides_nothing(canvas):
    batch = TextBatch(declutter=True)
    labels = batch.add_many(
        ["A long label", "Rival"], position=[(-50, 50), (-60, 50)], priority=[0, 9]
    )
    batch.draw()
    assert shown(labels).tolist() == [True, False]


def test_rows_that_touch_come_back_after_something_has_passed_over_them(canvas):
    batch = TextBatch(declutter=True)
    height = gc.layout("Row", size=16).height
    rows = batch.add_many(["Row"] * 5, position=[(50, 50 + nth * height) for nth in range(5)])
    passing = batch.add("Passing", position=(50, 50 + 2 * height), priority=1)
    batch.draw()
    assert shown(rows).tolist() == [True, True, False, True, True]
    passing.position = 200, 50
    batch.draw()
    assert shown(rows).all()


def history(cameras, priorities):
    """Return which of 300 labels show in each frame, and check that none of those overlap."""
    batch = TextBatch(mode="bitmap", declutter=True, billboard=True, screen_size=True, size=12)
    places = np.random.default_rng(4).normal(0, (2.5, 1.2, 1.5), (300, 3))
    labels = batch.add_many([f"Star {nth}" for nth in range(300)], position=places)
    labels.priority = priorities
    frames = []
    for matrix in cameras:
        batch.draw(matrix)
        frames.append(shown(labels))
    boxes = shapely.box(*(labels.box[frames[-1]] + (0.1, 0.1, -0.1, -0.1)).T)
    boxes = shapely.clip_by_rect(boxes, 0, 0, 900, 500)
    assert shapely.union_all(boxes).area == pytest.approx(shapely.area(boxes).sum())
    assert 80 < frames[-1].sum() < 250
    return np.array(frames)


@pytest.mark.parametrize("priorities", [0, np.arange(300)], ids=["equal", "distinct"])
def test_a_trembling_camera_makes_nothing_blink(canvas, priorities):
    angles = 25 + np.random.default_rng(5).uniform(-0.15, 0.15, 60)
    frames = history(map(camera, angles), priorities)
    toggles = frames[1:] != frames[:-1]
    assert toggles.sum(0).max() <= 2
    assert toggles[20:].sum() <= 2


@pytest.mark.parametrize("priorities", [0, np.arange(300)], ids=["equal", "distinct"])
def test_a_turning_camera_changes_few_labels_and_few_of_them_briefly(canvas, priorities):
    frames = history(map(camera, np.arange(80) / 4), priorities)
    toggles = frames[1:] != frames[:-1]
    assert 20 < toggles.sum() < 3 * len(toggles)
    undone_at_once = toggles[1:] & toggles[:-1]
    assert undone_at_once.sum() <= 0.03 * toggles.sum()


def test_a_still_scene_stays_as_it_is_and_uploads_nothing(canvas):
    batch = TextBatch(declutter=True)
    batch.add_many(["Name"] * 200, position=np.random.default_rng(6).uniform(0, 300, (200, 2)))
    first = canvas.ink(batch)
    assert (canvas.ink(batch) == first).all() and batch.uploaded_bytes == 0
