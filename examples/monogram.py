"""python monogram.py: a coaster with three initials, of which the surname's is in the middle."""

import glyphcast as gc

FIRST, SURNAME, MIDDLE = "EWR"

large = gc.outline(SURNAME, font="Playfair Display Bold", size=50)
left, right = (gc.outline(each, font="Playfair Display Bold", size=28) for each in (FIRST, MIDDLE))
initials = large + left.beside(large, "left", gap=1) + right.beside(large, "right", gap=1)
initials = initials.fitted(68, 40)
initials = initials.moved(*-initials.bounds.mean(0))

border = gc.Shape.circle(84).stroke(2) + gc.Shape.circle(78).stroke(0.8)
gc.stack((gc.Shape.circle(90), 3, "navy"), (initials + border, 0.8, "gold")).save("monogram.3mf")
