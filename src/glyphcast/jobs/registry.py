"""Everything that a design can make: a typed function for each name, loaded when it is used.

To add a product, write its function and add a line to `BUILT_IN`. Another package lists its own
under the entry-point group `glyphcast.products`.
"""

import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from glyphcast.core.errors import MissingError, OptionError, near_names
from glyphcast.jobs.maker import Maker

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = {
    "mesh": "glyphcast.jobs.solid:mesh",
    "sign": "glyphcast.products.sign:sign",
    "topper": "glyphcast.products.topper:topper",
    "pendant": "glyphcast.products.pendant:pendant",
    "nameplate": "glyphcast.products.nameplate:nameplate",
    "illusion": "glyphcast.products.illusion:illusion",
    "logo": "glyphcast.products.logo:logo",
    "emboss": "glyphcast.products.emboss:emboss",
    "lightbox": "glyphcast.products.lightbox:lightbox",
    "cutter": "glyphcast.products.cutter:cutter",
    "render": "glyphcast.jobs.render:render",
    "atlas": "glyphcast.atlases.atlas:atlas",
    "kit": "glyphcast.atlases.kit:kit",
    "colliders": "glyphcast.rendering.motion.bodies:colliders",
}
ENTRY_POINT_GROUP = "glyphcast.products"

Make = str | Callable[..., Any]
"""What to make: a registered name, or a product's function."""


class PluginError(MissingError):
    """A product of another package that cannot be loaded."""


def names() -> list[str]:
    """Return every registered name. Those of other packages come last."""
    return [*BUILT_IN, *sorted(_plugins().keys() - BUILT_IN.keys())]


def is_registered(name: str) -> bool:
    """Return whether there is a product of this name. Nothing is loaded."""
    return name in BUILT_IN or name in _plugins()


def maker(make: Make) -> Maker:
    """Return the maker of a name or a function. Raises OptionError for an unknown name."""
    if callable(make):
        return _for_function(make)
    if not isinstance(make, str) or not is_registered(make):
        hint = near_names(str(make), names()) or f" It is one of {', '.join(names())}."
        raise OptionError(f"there is nothing called {make!r} to make.{hint}", option="make")
    return _for_name(make)


@cache
def _for_name(name: str) -> Maker:
    if name in BUILT_IN:
        return Maker(name, resolve_name(BUILT_IN[name]), name)
    point = _plugins()[name]
    try:
        function = point.load()
        return Maker(name, function, name, _revision(point, function))
    except (Exception, SystemExit) as error:  # Another package's code may raise anything.
        package = point.dist.name if point.dist else point.module
        cause = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(".")
        raise PluginError(
            f"the product {name!r} of the package {package} cannot be loaded ({cause}). "
            "Upgrade that package, or uninstall it."
        ) from error


def _for_function(function: Callable[..., Any]) -> Maker:
    path = f"{getattr(function, '__module__', '')}:{getattr(function, '__qualname__', '')}"
    for name, registered in BUILT_IN.items():
        if registered == path:
            return _for_name(name)
    for name, point in _plugins().items():
        if point.value == path and name not in BUILT_IN and point.load() is function:
            return _for_name(name)
    # Nothing tells whether a program's own function has changed, so no two runs count as alike.
    return Maker(getattr(function, "__name__", "product"), function, function, os.urandom(8).hex())


@cache
def _plugins() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Listing the installed packages is slow.

    return {point.name.lower(): point for point in entry_points(group=ENTRY_POINT_GROUP)}


def _revision(point: "EntryPoint", function: Callable[..., Any]) -> str:
    """Return words that change when the package is upgraded, or the function's file is edited."""
    import hashlib  # Only a product of another package needs it.

    source = b""
    with suppress(TypeError, OSError):
        source = Path(inspect.getfile(inspect.unwrap(function))).read_bytes()
    return f"{point.dist and point.dist.version} {hashlib.sha256(source).hexdigest()}"
