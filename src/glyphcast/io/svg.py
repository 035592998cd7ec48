"""SVG outlines, at true size in millimetres."""

from base64 import b64encode
from typing import BinaryIO

import numpy as np

from glyphcast.io.numbers import decimals_for, rows
from glyphcast.io.records import Drawing, Figure


def write(file: BinaryIO, drawing: Drawing, scale: float) -> None:
    """`scale` takes the drawing's unit to millimetres."""
    (left, bottom), (right, top) = drawing.bounds * scale
    width, height = f"{right - left:.9g}", f"{top - bottom:.9g}"
    decimals = decimals_for(min(right - left, top - bottom))
    file.write(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">\n'.encode()
    )
    for nth, (polygons, color) in enumerate([*drawing.figures, Figure([], None)]):
        for png, box, _ in (inset for inset in drawing.insets if inset.after == nth):
            (x, low), (high, y) = box * scale
            file.write(
                f'<image x="{x - left:.9g}" y="{top - y:.9g}" width="{high - x:.9g}" '
                f'height="{y - low:.9g}" xmlns:xlink="http://www.w3.org/1999/xlink" '
                f'xlink:href="data:image/png;base64,{b64encode(png).decode()}"/>\n'.encode()
            )
        if not polygons:
            continue
        fill = f' fill="{color.hex[:7]}"' if color else ""
        if color and color.alpha < 1:
            fill += f' fill-opacity="{color.alpha:.4g}"'
        file.write(f'<path{fill} d="'.encode())
        for polygon in polygons:
            on_page = np.round(polygon * (scale, -scale) + (-left, top), decimals)
            file.writelines((b"M", *rows(b"%,% ", on_page), b"Z"))
        file.write(b'"/>\n')
    file.write(b"</svg>\n")
