"""The gallery's cards and their pictures."""

from starlette.routing import Route

ROUTES: list[Route] = []
