"""Every option of a label is a property."""

import inspect

import numpy as np
import pytest
from option_cases.labels import CASES, START

import glyphcast as gc
from glyphcast.gl import Label, TextBatch

OPTIONS = inspect.signature(Label.set).parameters.keys() - {"self", "text"}


def test_each_option_is_a_property_that_gives_back_what_it_takes(canvas):
    batches = {mode: TextBatch(mode=mode) for mode in ("vector", "msdf", "mesh")}
    for name in sorted(OPTIONS):
        case = CASES[name]
        batch = batches[case.others.get("mode", "vector")]
        others = START | {key: value for key, value in case.others.items() if key in OPTIONS}
        given = batch.add(case.text, **others | {name: case.value})
        assigned, copied = batch.add_many([case.text] * 2, **others)
        several = batch.add_many([case.text] * 3, **others)
        default = repr(getattr(assigned, name))
        setattr(assigned, name, case.value)
        setattr(copied, name, getattr(given, name))
        setattr(several, name, case.value)
        setattr(several, name, getattr(several, name))
        values = {repr(getattr(label, name)) for label in (given, assigned, copied, *several)}
        assert len(values) == 1 and default not in values, name


def test_a_layout_option_takes_a_value_for_each_label(canvas):
    batch = TextBatch(position=(20, 200))
    labels = batch.add_many(["one two three"] * 3, width=[40, None, 70], align="right")
    assert labels.width == [40, None, 70] and labels.align == ["right"] * 3
    assert [len(label.layout.baselines) for label in labels] == [3, 1, 2]
    before = canvas.ink(batch)
    with pytest.raises(gc.OptionError, match="align must be"):
        labels.set(width=None, align=["left", "middle", "left"])
    assert (canvas.ink(batch) == before).all()
    labels.width = None
    assert (canvas.ink(batch) != before).any()


def test_a_misspelt_property_raises(canvas):
    labels = TextBatch().add_many(["a", "b"])
    for handle in (labels, labels[0]):
        with pytest.raises(AttributeError, match="backgound"):
            handle.backgound = "red"


@pytest.mark.parametrize("priority", ["high", float("nan"), [1, 2, 3]])
def test_a_wrong_priority_changes_nothing(canvas, priority):
    labels = TextBatch().add_many(["a", "b"], priority=[1, 2])
    with pytest.raises(gc.OptionError, match="priority must be a number"):
        labels.set(size=50, priority=priority)
    assert labels.priority.tolist() == [1, 2] and labels[0].size == 16


def test_a_panel_keeps_its_proportions_until_it_is_given_lengths(canvas):
    batch = TextBatch(position=(100, 100))
    label = batch.add("Oslo", background="navy")
    for size in (20, 80):
        label.size = size
        ink = canvas.ink(batch)[::-1]
        left, bottom, right, _ = np.round(label.box).astype(int)
        assert right - left == pytest.approx(label.layout.width + 0.9 * size, abs=1)
        assert ink[bottom, left] == 0 and ink[bottom + size // 2, left + 1] == 1
    label.set(padding=3, radius=0)
    label.size = 40
    assert label.padding.tolist() == [3, 3] and label.radius == 0
    label.padding = None
    assert label.padding.tolist() == [18, 6] and label.radius == 0
