"""The call that made a piece, so that it can be made again with a change."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from glyphcast.core.entrance import keywords_of


class Recipe(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: Mapping[str, Any]

    def takes(self, name: str) -> bool:
        """Return whether the function has this keyword."""
        return name in keywords_of(self.function).options

    def value(self, name: str) -> Any:
        """Return the keyword as it was given, or else its default, or None if there is none."""
        if self.keywords.get(name) is not None:
            return self.keywords[name]
        return keywords_of(self.function).options[name].default if self.takes(name) else None

    def made_with(self, changes: Mapping[str, Any]) -> Any:
        """Return what the function gives with these keywords changed."""
        return self.function(*self.arguments, **{**self.keywords, **changes})
