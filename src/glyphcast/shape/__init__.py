"""Shapes: filled areas with their colours, and drawings made of them."""
