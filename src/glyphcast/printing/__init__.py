"""Pieces to print or cut: what a product returns, and the printability report."""
