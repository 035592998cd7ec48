"""Readers of the files that spreadsheets save, one a format. Each gives the cells as they show."""
