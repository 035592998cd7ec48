"""python formula.py: a plaque with a formula, set from markup and a rule for each fraction."""

import numpy as np

import glyphcast as gc


def symbols(markup: str) -> gc.Shape:
    return gc.outline(markup, markup=True, weight=600, size=14)


def fraction(above: str, below: str) -> gc.Shape:
    top, bottom = symbols(above), symbols(below)
    rule = gc.Shape.rectangle(max(np.ptp(part.bounds[:, 0]) for part in (top, bottom)) + 3, 1.1)
    return rule + top.beside(rule, "top", gap=2.5) + bottom.beside(rule, "bottom", gap=2.5)


terms = [fraction("1", f"{n}<sup>2</sup>") for n in (1, 2, 3)]
plus, rest = symbols("+"), symbols("+ ··· =")
plus, rest = (sign.moved(*-sign.bounds.mean(0)) for sign in (plus, rest))  # level with the rules

formula = terms[0]
for term in (plus, terms[1], plus, terms[2], rest, fraction("π<sup>2</sup>", "6")):
    formula += term.moved(formula.bounds[1, 0] + 4 - term.bounds[0, 0], 0)

width, height = np.ptp(formula.bounds, axis=0) + 16
plaque = gc.Shape.rectangle(width, height, radius=4).moved(*formula.bounds.mean(0))
gc.stack((plaque, 3, "darkgreen"), (formula, 1, "white")).save("formula.3mf")
