"""A label's option that does nothing without another is refused."""

import numpy as np
import pytest

import glyphcast as gc
from glyphcast.gl import TextBatch


@pytest.mark.parametrize(
    "name, value, needed",
    [
        ("outline_color", "red", "outline"),
        ("glow_color", "red", "glow"),
        ("shadow_blur", 2, "shadow"),
        ("hyphenate", True, "width"),
    ],
)
def test_an_option_needs_its_prerequisite(canvas, name, value, needed):
    batch = TextBatch(canvas.ctx, "msdf")
    label = batch.add("plain")
    with pytest.raises(gc.OptionError, match=f"{name} goes with {needed}") as refusal:
        batch.add("a", **{name: value})
    assert refusal.value.option == name
    with pytest.raises(gc.OptionError, match=f"{name} goes with {needed}"):
        label.set(size=50, **{name: value})
    assert len(batch) == 1 and label.size != 50


def test_a_prerequisite_may_come_from_the_batch_or_the_label(canvas):
    batch = TextBatch(canvas.ctx, "msdf", size=100, position=(50, 50), outline=8)
    label = batch.add("l", outline_color="red")
    assert canvas.shot(batch)[..., 2].sum() < canvas.shot(batch)[..., 0].sum() / 1.5
    label.set(outline_color="blue")
    assert canvas.shot(batch)[..., 0].sum() < canvas.shot(batch)[..., 2].sum() / 1.5


def test_a_default_waits_for_the_labels_that_can_use_it(canvas):
    batch = TextBatch(canvas.ctx, "msdf", size=100, position=(50, 50), outline_color="red")
    label = batch.add("l")
    plain = canvas.shot(batch)
    assert (plain[..., 0] == plain[..., 2]).all()
    label.set(outline=8)
    assert canvas.shot(batch)[..., 2].sum() < canvas.shot(batch)[..., 0].sum() / 1.5
    label.set(outline=None)
    assert (canvas.shot(batch) == plain).all()


def test_a_wrong_property_is_named_as_data(canvas):
    with pytest.raises(gc.OptionError) as refusal:
        TextBatch(canvas.ctx).add("a", size="large")
    assert refusal.value.option == "size"


def test_ink_width_sizes_each_label_until_a_size_replaces_it(canvas):
    def drawn_width():
        return np.ptp((canvas.ink(batch) > 0.5).any(0).nonzero()[0]) + 1

    batch = TextBatch(canvas.ctx, size=12, position=(20, 50))
    short, long = batch.add_many(["HH", "HHHHHH"], ink_width=150)
    batch.update()
    assert short.layout.size > 2.5 * long.layout.size
    short.remove()
    assert drawn_width() == pytest.approx(150, abs=2)
    long.size = 12
    assert drawn_width() < 70
    with pytest.raises(gc.OptionError, match="size and ink_width"):
        batch.add("H", size=20, ink_width=150)
