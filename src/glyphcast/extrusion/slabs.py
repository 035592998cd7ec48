"""The slab that a span's background becomes in a solid.

    letters     |#|  |#|  |#|      front
             ___|#|__|#|__|#|___   z = 0
    slab    |___________________|  a hair behind the deepest letter

Letters of any form pass through z = 0, so each is held by the slab and stands out of it. The slab's
back is one plain face to print on.
"""

from collections.abc import Sequence

from glyphcast.extrusion.options import Form

# These are shares of the letters' half depth. No face of a slab shares a plane with a letter's.
_FRONT = 0.02
_BACK = -1.005
_SWELLING = 0.1  # ems that a balloon's half depth is allowed, for each 1 of `inflate`


def slab_behind(letters: Sequence[Form]) -> Form:
    """Return the form of a slab behind letters of these forms. Behind flat ones, it is flat too."""
    reaches = [form.half_depth + form.tube / 2 + form.inflate * _SWELLING for form in letters]
    first = letters[0]
    if not max(reaches):
        return first
    front = _FRONT * min(reach for reach in reaches if reach)
    back = _BACK * max(reaches)
    half_depth, middle = round((front - back) / 2, 6), round((front + back) / 2, 6)
    return Form(half_depth, 0, 0, 1, "chamfer", first.quality, first.flat_walls, middle=middle)
