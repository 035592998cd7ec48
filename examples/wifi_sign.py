"""python wifi_sign.py: a sign whose QR code joins a network. It needs `pip install segno`."""

import numpy as np
from segno.helpers import make_wifi

import glyphcast as gc

NETWORK, PASSWORD = "Corner Cafe", "flat white 42"
MODULE = 2  # mm. A reader needs four modules of plain plate round the code.

dark = np.argwhere(make_wifi(NETWORK, PASSWORD, security="WPA").matrix)
# Squares that met only at a corner would print as loose pins, so they overlap a little.
square = gc.Shape.rectangle(MODULE + 0.1, MODULE + 0.1)
code = gc.Shape.union([square.moved(MODULE * column, -MODULE * row) for row, column in dark])

title = gc.outline("Wi-Fi", weight=700, size=18).beside(code, "top", gap=4 * MODULE)
details = gc.outline(f"{NETWORK}\n{PASSWORD}", weight=600, size=7, align="center")
ink = code + title + details.beside(code, "bottom", gap=4 * MODULE)

width, height = np.ptp(ink.bounds, axis=0) + 10 * MODULE
plate = gc.Shape.rectangle(width, height, radius=6).moved(*ink.bounds.mean(0))
sign = gc.stack((plate, 2.4, "white"), (ink, 0.6, "black"))
sign.save("wifi_sign.3mf")
