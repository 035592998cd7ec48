"""A batch's rows and plates."""

from starlette.routing import Route

ROUTES: list[Route] = []
