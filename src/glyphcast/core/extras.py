"""Importing what only an extra installs."""

from importlib import import_module
from typing import Any

from glyphcast.core.errors import MissingError


def required(module: str, extra: str, purpose: str) -> Any:
    """Return the module, or raise a MissingError that says which extra `purpose` needs."""
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise MissingError(lack_of(extra, purpose)) from None


def lack_of(extra: str, purpose: str) -> str:
    """Return the message that `purpose` needs an extra, with the command that installs it."""
    return f'{purpose} needs the {extra} extra. In the clone, run: pip install ".[{extra}]"'
