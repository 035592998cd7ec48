"""Braille dots, measured on their mesh against ADA 703.3, and the rules for tactile letters."""

import numpy as np
import pytest
import solidcheck

import glyphcast as gc


def middles(cells):
    dots = gc.Braille(cells).mesh().split()
    return np.array([dot.bounds[:, :2].mean(0) for dot in dots], float)


def steps(values):
    return np.diff(np.unique(values.round(2))).tolist()


def test_a_dot_is_a_dome_of_the_standards_size():
    plate = (gc.Shape.rectangle(9, 9), 2)
    mesh = gc.stack(plate, gc.Braille("⠁").layer("red", moved=(1, 2)))
    report = solidcheck.inspect(mesh.vertices[mesh.faces], 2000)
    assert report.solid and report.bodies == 1
    dot = mesh.parts()[1]
    expected = [(0.225, 1.225, 2), (1.775, 2.775, 2.65)]
    assert dot.bounds == pytest.approx(np.array(expected), abs=0.01)
    # Half an ellipsoid fills two thirds of its cylinder, and a cone one third.
    assert 0.6 < dot.volume / (np.pi * 0.775**2 * 0.65) < 0.7


def test_dots_cells_and_lines_have_the_standards_pitch():
    x, y = middles("⠿⠿\n⠿⠿").T
    assert len(x) == 24
    assert steps(x) == pytest.approx([2.4, 6.2 - 2.4, 2.4], abs=0.02)
    assert steps(y) == pytest.approx([2.4, 2.4, 10.1 - 4.8, 2.4, 2.4], abs=0.02)


@pytest.mark.parametrize(
    ("cell", "column", "row"),
    [("⠂", 0, 1), ("⠄", 0, 2), ("⠈", 1, 0), ("⠐", 1, 1), ("⠠", 1, 2), ("⡀", 0, 3), ("⢀", 1, 3)],
)
def test_each_dot_is_where_its_number_says(cell, column, row):
    first, second = middles(f"⠁ {cell}")
    assert second - first == pytest.approx([2 * 6.2 + 2.4 * column, -2.4 * row], abs=0.01)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("EXIT\r\n⠑⠭ ⠊⠞", ("EXIT", "⠑⠭ ⠊⠞")),
        ("A ⠁ B", ("A B", "⠁")),
        ("⠁\n⠃", ("", "⠁\n⠃")),
        ("A\n\u2800\n", ("A\n\u2800\n", "")),
    ],
)
def test_braille_is_parted_from_print(text, parts):
    assert gc.Braille.split(text) == parts


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Room 101", "⠠⠗⠕⠕⠍⠀⠼⠁⠚⠁"),
        ("the stairs\nEXIT", "⠮⠀⠌⠁⠊⠗⠎\n⠑⠭⠊⠞"),
        ("ROOM 2K", "⠗⠕⠕⠍⠀⠼⠃⠠⠅"),
        ("cafe\u0301", "⠉⠁⠋⠘⠌⠑"),
        ("a\\nb", "⠁⠸⠡⠝⠃"),
    ],
)
def test_text_is_translated_to_contracted_braille(text, cells):
    assert gc.Braille.translate(text) == cells


def test_what_english_braille_lacks_is_refused_by_name():
    with pytest.raises(gc.TextError, match="李"):
        gc.Braille.translate("Dr 李")


def test_without_liblouis_the_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(gc.MissingError, match="apt install liblouis-bin"):
        gc.Braille.translate("Exit")


@pytest.mark.parametrize("cells", ["", "\u2800", "⠁a", "⠁" * 2001])
def test_bad_cells_are_refused(cells):
    with pytest.raises(gc.GlyphcastError):
        gc.Braille(cells)


def broken_rules(text="EXIT", height=0.8, raised=True, **options):
    layout = gc.layout(text, **{"cap_height": 16, "letter_spacing": 0.15} | options)
    findings = gc.tactile_findings(layout, gc.outline(layout), height, raised)
    return [finding.problem for finding in findings]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"text": "Exit"}, "capitals"),
        ({"height": 0.6}, "0.8 mm or more"),
        ({"raised": False}, "be raised"),
        ({"cap_height": 15}, "16 to 51"),
        ({"cap_height": 52}, "16 to 51"),
        ({"letter_spacing": 0}, "3.2 mm apart"),
        ({"text": "EXIT\nONLY", "line_spacing": 2}, "have lines"),
        ({"font": "Playfair Display"}, "sans serif"),
        ({"font": "Lato", "italic": True}, "upright"),
        ({"font": "Lato Black"}, "15%"),
        ({"font": "Bebas Neue"}, "an O"),
        ({"font": "Pacifico"}, "script"),
    ],
)
def test_each_broken_rule_is_named(change, words):
    assert any(words in problem for problem in broken_rules(**change))


def test_letters_that_keep_the_rules_have_no_finding():
    assert broken_rules() == []
