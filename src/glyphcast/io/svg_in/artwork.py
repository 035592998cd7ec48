"""What an SVG draws, as a tree of painted curves in one system of coordinates, with Y up."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from fontTools.misc.transform import Identity, Transform

from glyphcast.core.color import WHITE, Color
from glyphcast.core.kinds import LENGTH
from glyphcast.io.svg_in import coordinates, paint, path_data
from glyphcast.io.svg_in.coordinates import Box, length, transformed
from glyphcast.io.svg_in.document import (
    MAX_DEPTH,
    MAX_ELEMENTS,
    Document,
    Element,
    Properties,
    UnreadableError,
    href_of,
    is_embedded,
    linked_elsewhere,
    name_of,
)
from glyphcast.io.svg_in.path_data import Subpath
from glyphcast.io.svg_in.strokes import stroked

MAX_CURVES = 500_000
_INHERITED = ("fill", "stroke", "color", "visibility", "clip-rule", "paint-order", "marker", "--")
_TEXTS = ("text", "flowRoot", "foreignObject")
_DRAWN = {"svg", "g", "a", "switch", "use", "image", *_TEXTS, *coordinates.SHAPES}
_DEFAULT_VIEW = Box(0, 0, 300, 150)  # as in a browser


class Fill(NamedTuple):
    """An area of one colour. An outline that is open is closed by a straight line."""

    outlines: list[Subpath]
    color: Color
    even_odd: bool = False


class Figure(NamedTuple):
    """One path or basic shape: its own lines, and the areas that its fill and stroke paint."""

    lines: list[Subpath]
    fill: Fill | None
    stroke: Fill | None = None
    stroke_first: bool = False


class Group(NamedTuple):
    """Things in paint order, which are then clipped, masked and faded together."""

    members: list["Figure | Group"]
    opacity: float = 1.0
    clip: "Group | None" = None  # Only what it covers shows.
    mask: "Group | None" = None  # What shows is as opaque as it is bright.
    masks_by_alpha: bool = False

    def figures(self) -> Iterator[Figure]:
        """Yield the figures at every depth, in paint order."""
        for member in self.members:
            if isinstance(member, Group):
                yield from member.figures()
            else:
                yield member

    def outlines(self) -> list[Subpath]:
        """Return the outline of every fill and stroke."""
        fills = (fill for figure in self.figures() for fill in (figure.fill, figure.stroke))
        return [outline for fill in fills if fill for outline in fill.outlines]


class _Context(NamedTuple):
    """What an element takes from those around it."""

    transform: Transform
    view: Box
    inherited: Properties
    ancestors: tuple[Element, ...] = ()
    role: str = "paint"  # or "clip", "mask" or "measure"


class Artwork:
    """A drawing, in millimetres if it has a physical size, and otherwise in pixels."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.texts: list[str] = []
        """The words of each text element that shows."""
        self.needs_pixels = False
        """It has an effect that curves cannot hold, such as a pattern, a blur or a picture."""
        self.root_transform = Identity
        """What the outermost element's own transform does, in the units of its content."""
        self._elements = self._curves = 0
        self._mean_colors: dict[Element, Color | None] = {}

        properties = document.properties(document.root, {})
        self.scale = 1.0
        """Its units to one pixel."""
        if properties.get("width", "")[-2:] in coordinates.PHYSICAL_UNITS:
            self.scale = 25.4 / 96
        self.page = _page(properties)
        """Its viewport in pixels, if it has a size."""
        context = _Context(Identity.scale(self.scale, -self.scale), self.page or _DEFAULT_VIEW, {})
        with np.errstate(all="ignore"):
            self.group = self._drawn(document.root, context)

    def extent(self) -> Box:
        """Return the box round all that is painted, in pixels with Y down."""
        lines = self.group.outlines()
        in_pixels = transformed(lines, Identity.scale(1 / self.scale, -1 / self.scale))
        box = _bounds(Group([Figure(in_pixels, None)]))
        return box if min(box.width, box.height) > 0 else _DEFAULT_VIEW

    def refuse_text(self) -> None:
        """Raise UnreadableError if the drawing has text that is not yet outlines."""
        if self.texts:
            raise UnreadableError(
                f"has the text {self.texts[0][:40]!r}, which is not outlines. "
                "Convert it to paths: in Inkscape, Path > Object to Path."
            )

    def _drawn(self, element: Element, outer: _Context, use: Properties | None = None) -> Group:
        """Return what an element draws. `use` is the properties of a `use` that links to it."""
        name = name_of(element)
        if name not in _DRAWN and not (name == "symbol" and use is not None):
            return Group([])
        if element in outer.ancestors:
            return Group([])  # A browser draws nothing for a link that leads back to itself.
        properties = self.document.properties(element, outer.inherited)
        opacity = 1.0 if outer.role == "clip" else paint.opacity_of(properties, "opacity")
        if properties.get("display") == "none" or not opacity or not _applies(element):
            return Group([])
        context = self._entered(element, properties, outer)
        if use and name in ("svg", "symbol"):
            properties |= {key: use[key] for key in ("width", "height") if key in use}
        if not outer.ancestors:
            properties |= {"x": "0", "y": "0"}
            if self.page:  # A browser turns a page about its middle, and icon sites rely on that.
                properties.setdefault("transform-origin", "center")

        def measured() -> Box:
            local = context._replace(transform=Identity, role="measure")
            return _bounds(Group(self._content(element, properties, local)))

        if "transform" in properties:
            transform = coordinates.transform_of(properties["transform"], outer.view)
            if "transform-origin" in properties or "transform-box" in properties:
                is_own = properties.get("transform-box", "view-box") != "view-box"
                x, y = _origin(properties, measured() if is_own else outer.view)
                transform = Identity.translate(x, y).transform(transform).translate(-x, -y)
            context = context._replace(transform=outer.transform.transform(transform))
            if not outer.ancestors:
                fitting = coordinates.into_viewport(properties, outer.view)
                self.root_transform = fitting.inverse().transform(transform).transform(fitting)
        if name == "use":
            x, y, _, _ = coordinates.box_of(properties, outer.view)
            context = context._replace(transform=context.transform.translate(x, y))

        group = Group(self._content(element, properties, context), opacity)
        if outer.role == "measure":
            return group
        self.needs_pixels |= self._has_effect(properties)
        for kind in ("clip-path", "mask"):
            source = self._source(properties, kind)
            if source is not None and source not in context.ancestors:
                group = self._limited(group, source, context, measured)
        return group

    def _entered(self, element: Element, properties: Properties, outer: _Context) -> _Context:
        """Return the context within an element, and count it against the limits."""
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise self.document.too_large(f"draws over {MAX_ELEMENTS:,} elements")
        if len(outer.ancestors) >= MAX_DEPTH:
            raise self.document.too_large(f"is nested over {MAX_DEPTH} deep")
        inherited = {key: value for key, value in properties.items() if key.startswith(_INHERITED)}
        return outer._replace(inherited=inherited, ancestors=(*outer.ancestors, element))

    def _content(
        self, element: Element, properties: Properties, context: _Context
    ) -> list[Figure | Group]:
        """Return what is in an element, before it is clipped, masked or faded."""
        name = name_of(element)
        if name == "use":
            target = self.document.target(href_of(element))
            return [] if target is None else [self._drawn(target, context, properties)]
        if name in ("svg", "symbol"):
            return [self._viewport(element, properties, context)]
        if name in ("g", "a"):
            return [self._drawn(child, context) for child in element]
        if name == "switch":
            choices = [child for child in element if name_of(child) in _DRAWN and _applies(child)]
            return [self._drawn(child, context) for child in choices[:1]]
        if properties.get("visibility") in ("hidden", "collapse"):
            return []
        if name in coordinates.SHAPES:
            return self._figure(name, properties, context)
        if name == "image" and href_of(element):
            if not is_embedded(href_of(element)):
                raise linked_elsewhere(href_of(element))
            self.needs_pixels = True
        elif words := " ".join("".join(element.itertext()).split()):
            self.texts.append(words)
        return []

    def _viewport(self, element: Element, properties: Properties, context: _Context) -> Group:
        is_root = element is self.document.root
        port = context.view if is_root else coordinates.box_of(properties, context.view)
        inner = context._replace(
            transform=context.transform.transform(coordinates.into_viewport(properties, port)),
            view=coordinates.view_box(properties) or port._replace(x=0, y=0),
        )
        group = Group([self._drawn(child, inner) for child in element])
        overflows = properties.get("overflow") in ("visible", "auto")
        if self.page is None if is_root else overflows:
            return group
        return group._replace(clip=_window(port, context.transform))

    def _figure(self, name: str, properties: Properties, context: _Context) -> list[Figure | Group]:
        data = coordinates.path_data_of(name, properties, context.view)
        if sum(map(data.count, "MmLlHhVvCcSsQqTtAa")) > MAX_CURVES:
            raise self.document.too_large(f"draws over {MAX_CURVES:,} curves")
        try:
            local = path_data.parsed(data)
        except (ValueError, ArithmeticError):
            raise UnreadableError(
                f"has a path with a wrong or missing number: {data[:40]!r}. Save it again."
            ) from None
        if not local:
            return []
        lines = self._placed(local, context.transform)
        if context.role in ("clip", "measure"):
            return [Figure(lines, Fill(lines, WHITE, properties.get("clip-rule") == "evenodd"))]

        fill = stroke = None
        if color := self._color(properties, "fill", context):
            fill = Fill(lines, color, properties.get("fill-rule") == "evenodd")
        if color := self._color(properties, "stroke", context):
            if properties.get("vector-effect") == "non-scaling-stroke":
                to_units = Identity.scale(self.scale)
                local = transformed(lines, to_units.inverse())
            else:
                to_units = context.transform
            outlines = stroked(local, properties, context.view)
            stroke = Fill(self._placed(outlines, to_units), color) if outlines else None
        markers = (value for key, value in properties.items() if key.startswith("marker"))
        self.needs_pixels |= any(value.startswith("url") for value in markers)
        order = properties.get("paint-order", "").replace("markers", "").split()
        return [Figure(lines, fill, stroke, order[:1] == ["stroke"])]

    def _placed(self, subpaths: list[Subpath], transform: Transform) -> list[Subpath]:
        """Return lines in the drawing's coordinates, and count them against the limits."""
        placed = transformed(subpaths, transform)
        cubics = np.concatenate([cubics for cubics, _ in placed])
        self._curves += len(cubics)
        if self._curves > MAX_CURVES:
            raise self.document.too_large(f"draws over {MAX_CURVES:,} curves")
        if not np.abs(cubics).max() <= LENGTH.high:
            raise UnreadableError(f"has a path that passes {LENGTH.high:g}. Check its numbers.")
        return placed

    def _color(self, properties: Properties, kind: str, context: _Context) -> Color | None:
        """Return the colour of the fill or the stroke, or None if it paints nothing."""
        text = properties.get(kind, "initial" if kind == "fill" else "none")
        color = None
        if text.startswith("url("):
            server = self.document.target(text)
            text = text.partition(")")[2].strip() or "none"  # the colour to fall back on
            if server is not None:
                if server not in self._mean_colors:
                    self._mean_colors[server] = paint.mean_color(server, self.document)
                text, color = "none", self._mean_colors[server]
                self.needs_pixels |= name_of(server) == "pattern" or context.role == "mask"
        if text.lower() != "none":
            color = paint.plain_color(text, properties)
        if color is None:
            return None
        color = paint.faded(color, paint.opacity_of(properties, f"{kind}-opacity"))
        return color if color.alpha else None

    def _has_effect(self, properties: Properties) -> bool:
        """Return whether an element is blended or filtered. A shadow is no part of a shape."""
        if properties.get("mix-blend-mode", "normal") != "normal":
            return True
        text = properties.get("filter", "none")
        if not text.startswith("url("):
            return not text.startswith(("none", "drop-shadow"))
        source = self.document.target(text)
        steps = set() if source is None else {name_of(step) for step in source}
        is_shadow = "feDropShadow" in steps or ("feOffset" in steps and len(steps) > 1)
        return bool(steps) and not is_shadow

    def _source(self, properties: Properties, kind: str) -> Element | None:
        """Return the `clipPath` or the `mask` that a property names."""
        text = properties.get(kind, "none")
        if text != "none" and not text.startswith("url("):
            raise UnreadableError(f"has the {kind} {text[:40]!r}. Save it as plain SVG.")
        source = self.document.target(text)
        return source if source is not None and name_of(source) in ("clipPath", "mask") else None

    def _limited(
        self, group: Group, source: Element, user: _Context, bounds: Callable[[], Box]
    ) -> Group:
        """Return a group as a clip path or a mask leaves it. `bounds` gives its own box."""
        inherited: Properties = {}
        for ancestor in reversed(list(source.iterancestors())):
            above = self.document.properties(ancestor, inherited)
            inherited = {key: value for key, value in above.items() if key.startswith(_INHERITED)}
        properties = self.document.properties(source, inherited)
        is_clip = name_of(source) == "clipPath"
        transform = user.transform
        if is_clip:
            own = coordinates.transform_of(properties.get("transform", ""), user.view)
            transform = transform.transform(own)
        units = properties.get("clipPathUnits" if is_clip else "maskContentUnits")
        if units == "objectBoundingBox":
            transform = transform.transform(bounds().from_unit_square)
        entered = self._entered(source, properties, user)
        context = entered._replace(transform=transform, role="clip" if is_clip else "mask")
        content = Group([self._drawn(child, context) for child in source])

        if is_clip:
            further = self._source(properties, "clip-path")
            if further is not None and further not in entered.ancestors:
                group = self._limited(group, further, entered, bounds)
            return Group([group], clip=content)
        region = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"} | properties
        if properties.get("maskUnits") == "userSpaceOnUse":
            window = _window(coordinates.box_of(region, user.view), user.transform)
        else:
            in_bounds = user.transform.transform(bounds().from_unit_square)
            window = _window(coordinates.box_of(region, Box(0, 0, 1, 1)), in_bounds)
        by_alpha = properties.get("mask-type") == "alpha"
        return Group([group], clip=window, mask=content, masks_by_alpha=by_alpha)


def _page(properties: Properties) -> Box | None:
    """Return the outermost viewport, if the drawing gives enough to know its size."""
    width, height = (length(properties.get(key), whole=0) for key in ("width", "height"))
    if view := coordinates.view_box(properties):
        width = width or (height * view.width / view.height if height else view.width)
        height = height or width * view.height / view.width
    if 0 < min(width, height) < LENGTH.low:
        raise UnreadableError(f"has a side of under {LENGTH.low:g}. Check its width and height.")
    return Box(0, 0, width, height) if min(width, height) > 0 else None


def _applies(element: Element) -> bool:
    """Return whether an element's conditions hold for a browser that is set to English."""
    languages = element.get("systemLanguage", "en")
    return element.get("requiredExtensions") is None and bool(re.search(r"\ben\b", languages))


def _window(box: Box, transform: Transform) -> Group:
    lines = transformed(box.outline, transform)
    return Group([Figure(lines, Fill(lines, WHITE))])


def _bounds(group: Group) -> Box:
    """Return the box round a group's lines, without their strokes."""
    chains = [cubics for figure in group.figures() for cubics, _ in figure.lines]
    if not chains:
        return Box(0, 0, 0, 0)
    t = np.linspace(0, 1, 33)
    weights = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    points = np.concatenate(chains) @ weights
    x, y = points.real, points.imag
    return Box(float(x.min()), float(y.min()), float(np.ptp(x)), float(np.ptp(y)))


def _origin(properties: Properties, box: Box) -> tuple[float, float]:
    """Return the point that `transform-origin` names in a box."""
    words = [*properties.get("transform-origin", "0 0").split(), "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    shares = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
    x, y = (shares.get(word, word) for word in words)
    corner = box if properties.get("transform-box", "view-box") != "view-box" else Box(0, 0, 0, 0)
    return corner.x + length(x, box.width), corner.y + length(y, box.height)
