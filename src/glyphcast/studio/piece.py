"""Findings, dimensions and handles on a piece."""

from starlette.routing import Route

ROUTES: list[Route] = []
