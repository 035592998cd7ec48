"""The rows that a design file holds, and the batch that its plan describes."""

from glyphcast.core.errors import DesignError
from glyphcast.core.files import FileResolver
from glyphcast.jobs.design import Design
from glyphcast.jobs.rows import Template
from glyphcast.jobs.table import Table, parse_table


def own_table(design: Design) -> Table:
    """Return the rows in a design's file. Raises DesignError if it has none."""
    if design.plan.rows is None:
        raise DesignError("this design holds no rows. Give a table after it, such as names.csv.")
    data, fields = design.plan.rows.encode(), Template(design).fields
    return parse_table(data, "the design's table", fields, encoding="utf-8")


def own_files(design: Design) -> FileResolver:
    """Return the resolver for those rows, which finds only the files that the design lists."""
    listed, paths = design.plan.files, set(design.paths())

    def find(name: str) -> str:
        if name in paths:
            return name
        if name not in listed:
            raise DesignError(f"the design does not have {name!r}. List it under [files].")
        return listed[name]

    return find


def first_piece(design: Design) -> Design:
    """Return the design of the first of its own rows."""
    template, row = Template(design, resolve=own_files(design)), own_table(design).rows[0]
    template.check(row)
    return template.filled(row)
