"""Font files: opening, finding, measuring and reading outlines."""
