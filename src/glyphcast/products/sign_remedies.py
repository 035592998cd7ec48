"""The changes that a person would try on a sign that is too thin somewhere, best first."""

from collections.abc import Callable, Iterator

from glyphcast.printing.remedies import Fix, for_letters, resized, rounded_up
from glyphcast.products.sign_options import SignOptions
from glyphcast.text.layout import Layout


def walls(options: SignOptions) -> dict[str, float]:
    """Return the width of each wall that an option sets, by that option's name."""
    found = {}
    if options.hole or options.screw_holes:
        found["hole_wall"] = options.hole_wall
    if options.rim:
        found["rim"] = options.rim
    if options.style != "raised" or options.rim:
        found["margin"] = options.margin
    if options.is_sunk or options.magnet:
        found["thickness"] = options.floor
    return found


def remedies(
    options: SignOptions,
    asked: Layout,
    fitted: Layout,
    plate_for: Callable[[float], tuple[float, float]],
    kind: str,
    width: float,
) -> Iterator[Fix]:
    """Yield fixes for one kind of thin place.

    The text was `asked` for at one size, and `fitted` to the plate at that or a smaller one.
    `plate_for` gives the size of the plate for letters so many times as large as the fitted ones.
    """
    sturdy = round(2 * options.nozzle, 3)  # Two lines of plastic hold; one may not.

    def enlarged(growth: float) -> Fix:
        fix: Fix = {}
        if fitted.size * growth > asked.size:
            fix = resized(asked, fitted.size * growth / asked.size)
        fixed = {"plate_width": options.plate_width, "plate_height": options.plate_height}
        for (name, most), needed in zip(fixed.items(), plate_for(growth)):
            if most and needed > most:
                fix[name] = rounded_up(needed)
        return fix

    if kind == "bridges":
        yield {"bridge": max(sturdy, 1.2)}
    elif kind == "walls":
        thin = [name for name, wall in walls(options).items() if wall < options.nozzle]
        fix = dict.fromkeys(thin, sturdy)
        if "thickness" in fix:
            fix["thickness"] = round(options.plate_thickness - options.floor + sturdy, 3)
            fix["height"] = options.lift
        yield fix or {"margin": round(options.margin + sturdy, 3)}
        # Wider walls leave less room in a plate of a fixed size.
        for growth in (1.1, 1.4, 2.0):
            yield fix | enlarged(growth)
    else:
        was_shrunk = fitted.size < asked.size
        yield from for_letters(fitted, options.nozzle, enlarged, kind, width, was_shrunk=was_shrunk)
