"""The gallery's cards: the designs in `cards.toml`, every look, and other packages' products."""

import sys
import tomllib
from functools import cache
from pathlib import Path

from glyphcast.jobs import registry
from glyphcast.rendering.looks import LOOKS
from glyphcast.studio.gallery.card import TEXT_OPTIONS, Card

_FIRST = ("keychain", "balloon", "lettering", "tags", "gold", "topper", "neon", "sign", "badge")
_GROUPS = ("prints", "titles", "games")


def _own_cards() -> tuple[Card, ...]:
    """Return our cards in the order of the rail, where those that most people want come first."""
    cards = {
        name: Card(
            name,
            f"{name.capitalize()} title",
            look.about,
            "titles",
            "render",
            ".png",
            picture={"look": name},
        )
        for name, look in LOOKS.items()
    }
    designs = tomllib.loads(Path(__file__).with_name("cards.toml").read_text("utf-8"))
    cards |= {name: Card(name, **fields) for name, fields in designs.items()}
    first = [cards.pop(name) for name in _FIRST]
    return *first, *sorted(cards.values(), key=lambda card: _GROUPS.index(card.group))


CARDS = _own_cards()


@cache
def all_cards() -> tuple[Card, ...]:
    """Return our cards, and one for each other product that is registered and loads."""
    cards = list(CARDS)
    shown = {card.make for card in CARDS}
    for name in registry.names():
        if name not in shown:
            try:
                cards.append(_card_for(name))
            except registry.PluginError as error:
                print(f"warning: {error}", file=sys.stderr)
    return tuple(cards)


def _card_for(name: str) -> Card:
    """Return a card that starts from a product's own defaults."""
    product = registry.maker(name)
    title = name.replace("_", " ").replace("-", " ").capitalize()
    about = product.summary.removesuffix(".")
    keeps = [option for option in TEXT_OPTIONS if option in product.options]
    return Card(f"product-{name}", title, about, "others", name, product.suffixes[0], keeps=keeps)
