"""Colours that are given as numbers."""

import numpy as np
import pygame
import pytest

import glyphcast as gc


def color_of(given):
    [material] = gc.extrude("I", color=given).materials
    return material.color.hex


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ((255, 128, 0), "#FF8000"),
        ((2, 1, 0, 255), "#020100"),
        (np.array([0, 0, 255], np.uint8), "#0000FF"),
        (pygame.Color(0, 1, 0, 1), "#00010001"),
        (pygame.Color("red"), "#FF0000"),
        ((1, 1, 1, 1), "#FFFFFF"),
        ((1, 0.5, 0), "#FF8000"),
    ],
)
def test_numbers_run_to_1_or_to_255(given, meant):
    assert color_of(given) == meant


@pytest.mark.parametrize(
    "given", [(255, 0.5, 0), (256, 0, 0), (1.5, 0, 0), (9, 9), ("1", "0", "0")]
)
def test_numbers_on_no_scale_are_refused(given):
    with pytest.raises(gc.OptionError, match="color must be"):
        color_of(given)
