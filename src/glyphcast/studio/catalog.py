"""The products and their controls."""

from starlette.routing import Route

ROUTES: list[Route] = []
