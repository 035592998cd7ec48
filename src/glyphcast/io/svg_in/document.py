"""An SVG file as a tree of elements, each with the properties that attributes and CSS give it."""

import re
from typing import Any

from glyphcast.core.errors import LimitError
from glyphcast.io.svg_in import styles

MAX_BYTES = 20 * 2**20
MAX_ELEMENTS = 100_000
MAX_DEPTH = 100

Element = Any  # lxml's
Properties = dict[str, str]

_SVG = "{http://www.w3.org/2000/svg}"
_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
_EMBEDDED = re.compile(r"\s*data:(image/(png|jpe?g|gif|webp))?;")
_QUOTED_URL = re.compile(r"""url\(\s*(['"])(.*?)\1""")
# It is all that CSS's parser raises for: Python reads no whole number of over 4,300 digits.
_LONG_NUMBER = "has a style with a number of thousands of digits. Check its numbers."
_NO_VALUE = ("", "inherit", "unset", "null", "undefined")  # Web editors write the last two.
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,(.{0,200}))?\)")


class UnreadableError(ValueError):
    """A drawing cannot be read. The message, which follows the file's name, says why."""


class Document:
    """A parsed file. Neither parsing it nor drawing it opens another file or a URL."""

    def __init__(self, data: bytes, label: str) -> None:
        from lxml import etree

        self.label = label
        if len(data) > MAX_BYTES:
            raise self.too_large(f"is over {MAX_BYTES >> 20} MiB")
        parser = etree.XMLParser(
            resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            self.root = etree.fromstring(data.lstrip(), parser)
        except etree.XMLSyntaxError as error:
            cause = " ".join(str(error.msg).split())[:120]
            raise UnreadableError(
                f"is not a valid SVG file ({cause}). Save it as plain SVG."
            ) from None
        if name_of(self.root) != "svg":
            raise UnreadableError("is not a valid SVG file. Save it as plain SVG.")
        elements = list(self.root.iter("*"))
        if len(elements) > MAX_ELEMENTS:
            raise self.too_large(f"has over {MAX_ELEMENTS:,} elements")
        self._by_id = {element.get("id"): element for element in reversed(elements)}
        if self._expanded(self.root, {}, 0) > MAX_ELEMENTS:
            raise self.too_large(f"draws over {MAX_ELEMENTS:,} elements")
        try:
            self._matched = styles.matched_rules(self.root)
        except styles.TangledError:
            raise self.too_large("has style rules that take too long to apply") from None
        except ValueError:
            raise UnreadableError(_LONG_NUMBER) from None

    def _expanded(self, element: Element, counts: dict[Element, int], depth: int) -> int:
        """Return how many elements this one stands for once each `use` is replaced by a copy."""
        if depth > MAX_DEPTH:
            raise self.too_large(f"is nested over {MAX_DEPTH} deep")
        if element not in counts:
            counts[element] = 0  # what a link back to it adds
            parts = [child for child in element if name_of(child) not in ("defs", "symbol")]
            if name_of(element) == "use" and href_of(element)[1:] in self._by_id:
                parts = [self._by_id[href_of(element)[1:]]]
            counts[element] = 1 + sum(self._expanded(part, counts, depth + 1) for part in parts)
        return counts[element]

    def too_large(self, problem: str) -> LimitError:
        """Return the error for a drawing that passes a limit."""
        return LimitError(f"{self.label} {problem}. Simplify it, or save the artwork alone.")

    def properties(self, element: Element, inherited: Properties) -> Properties:
        """Return an element's attributes and CSS, in order of rank, over what it inherits."""
        own = dict(element.items())
        try:
            declared = [*self._matched.get(element, ()), *styles.inline(own.get("style", ""))]
        except ValueError:
            raise UnreadableError(_LONG_NUMBER) from None
        for name, value, _ in sorted(declared, key=lambda declaration: declaration[2]):
            own[name] = value
        properties = dict(inherited)
        for name, value in own.items():
            if "var(" in value and (variable := _VARIABLE.search(value)):
                known = own.get(variable[1]) or inherited.get(variable[1])
                value = known or variable[2] or "inherit"
            value = value.strip()
            if value not in _NO_VALUE:
                properties[name] = value
        return properties

    def target(self, reference: str | None) -> Element | None:
        """Return the element that `#id` or `url(#id)` names, if there is one."""
        if not reference or reference == "none":
            return None
        address = reference
        if reference.startswith("url("):
            address = reference.removeprefix("url(").partition(")")[0].strip()
            if quoted := _QUOTED_URL.match(reference):  # It may have brackets of its own.
                address = quoted[2]
        if not address.startswith("#"):
            raise linked_elsewhere(address)
        return self._by_id.get(address[1:])

    def self_contained(self) -> str:
        """Return the file's text without any link that leaves it, which is safe to render."""
        from lxml import etree

        for element in self.root.iter("*"):
            for name, address in element.items():
                if name.rpartition("}")[2] == "href":
                    is_use = name_of(element) == "use" and address.startswith("#")
                    is_image = element.tag.endswith(("image", "Image"))
                    if is_image and is_embedded(address):
                        continue
                    # A renderer takes an image's `#name` for the name of a file.
                    if not is_use and (is_image or not address.startswith("#")):
                        del element.attrib[name]
        if self.root.tag == "svg":
            self.root.set("xmlns", _SVG[1:-1])
        return str(etree.tostring(self.root, encoding="unicode"))


def name_of(element: Element) -> str:
    """Return an element's tag, without SVG's namespace."""
    return element.tag.removeprefix(_SVG) if isinstance(element.tag, str) else ""


def href_of(element: Element) -> str:
    """Return what an element links to, or an empty string."""
    return str(element.get(_HREFS[0]) or element.get(_HREFS[1]) or "").strip()


def is_embedded(address: str) -> bool:
    """Return whether an address holds a picture itself, and does not point to one."""
    return bool(_EMBEDDED.match(address))


def linked_elsewhere(address: str) -> UnreadableError:
    """Return the error for a drawing that needs another file."""
    return UnreadableError(
        f"links to {address[:60]!r}, which is not read. Embed it as shapes, a PNG or a JPEG."
    )
