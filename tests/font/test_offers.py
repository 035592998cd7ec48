"""An unknown family is offered only the installed ones that it could have meant."""

import pytest

import glyphcast as gc


def refusal_of(name):
    with pytest.raises(gc.FontError) as refusal:
        gc.layout("A", font=name)
    assert refusal.value.option == "font"
    return str(refusal.value)


@pytest.mark.parametrize(
    ("name", "offered"),
    [("Latto", "Lato"), ("Lato Chunky", "Lato"), ("Dancng", "Dancing Script")],
)
def test_a_near_name_is_offered(name, offered):
    assert f"Did you mean {offered!r}" in refusal_of(name)


@pytest.mark.parametrize("name", ["Hamster", "No Such Font", "Open Sauce"])
def test_a_far_name_is_not(name):
    assert "Did you mean" not in refusal_of(name)
