"""The CSS of an SVG: what its style sheets and `style` attributes declare for each element."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

MAX_STEPS = 3_000_000  # selectors tried, relatives looked at, and declarations applied

Declaration = tuple[str, str, bool]  # the property, its value, and whether it is important


class TangledError(Exception):
    """Style sheets that take too many steps to match to the elements."""


@lru_cache(256)
def inline(style: str) -> list[Declaration]:
    """Return what a `style` attribute declares."""
    return _declarations(style) if style else []


def _declarations(block: Any) -> list[Declaration]:
    import tinycss2

    return [
        (
            item.name if item.name.startswith("--") else item.lower_name,
            tinycss2.serialize(token for token in item.value if token.type != "comment"),
            item.important,
        )
        for item in tinycss2.parse_blocks_contents(block)
        if item.type == "declaration"
    ]


class _Budget:
    """The steps that matching may still take. Their number can be exponential in a selector."""

    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TangledError

    def counted(self, test: Callable[[Any], bool], declarations: int) -> Callable[[Any], bool]:
        """Return a selector's test, which pays for each try, and for what a match declares."""

        def paid(element: Any) -> bool:
            matches = test(element)
            self.spend(1 + declarations if matches else 1)
            return matches

        return paid

    def wrapped(self, root: Any) -> Any:
        """Return the tree as selectors see it. They pay for each walk up it or along it."""
        from cssselect2 import ElementWrapper

        def chain(link: str) -> property:
            def walk(element: Any) -> Iterator[Any]:
                while (element := getattr(element, link)) is not None:
                    self.spend(1)
                    yield element

            return property(walk)

        walks = {"ancestors": chain("parent"), "previous_siblings": chain("previous")}
        wrapper: Any = type("Counted", (ElementWrapper,), walks)
        return wrapper.from_xml_root(root)


def matched_rules(root: Any) -> dict[Any, list[Declaration]]:
    """Return what the style sheets declare for each element, with the weakest rule first."""
    sheets = ["".join(style.itertext()) for style in root.iter("{*}style")]
    if not sheets:
        return {}
    import cssselect2
    import tinycss2

    matcher, budget = cssselect2.Matcher(), _Budget()
    for sheet in sheets:
        for rule in _screen_rules(tinycss2.parse_stylesheet(sheet)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, NotImplementedError):
                continue  # A browser skips a rule that it does not know too.
            except (SyntaxError, MemoryError):  # Python cannot compile so long a selector.
                raise TangledError from None
            declarations = _declarations(rule.content)
            for selector in selectors:
                if selector.pseudo_element is None:
                    selector.test = budget.counted(selector.test, len(declarations))
                    matcher.add_selector(selector, declarations)
    return {
        wrapper.etree_element: [item for *_, rule in matcher.match(wrapper) for item in rule]
        for wrapper in budget.wrapped(root).iter_subtree()
    }


def _screen_rules(rules: Iterable[Any]) -> Iterator[Any]:
    """Yield the rules that hold on any screen with a light theme."""
    import tinycss2

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            query = tinycss2.serialize(rule.prelude).replace(" ", "")
            if query in ("all", "screen", "(prefers-color-scheme:light)"):
                yield from _screen_rules(tinycss2.parse_rule_list(rule.content))
