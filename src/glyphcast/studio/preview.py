"""What the page shows of a work."""

from starlette.routing import Route

ROUTES: list[Route] = []
