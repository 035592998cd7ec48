"""The fonts, emoji and icons to pick from."""

from starlette.routing import Route

ROUTES: list[Route] = []
