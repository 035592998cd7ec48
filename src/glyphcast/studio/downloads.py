"""Making the file that is downloaded."""

from starlette.routing import Route

ROUTES: list[Route] = []
