"""A batch in the studio: a piece for each row of a table.

`source` reads the table, and `rows` corrects it and makes its files. For the page, `listing` gives
the cells, `trial` makes each row and `pictures` draws it, and `plates` packs them.
"""

from glyphcast.studio.batches.routes import ROUTES
from glyphcast.studio.batches.rows import order_for_row, pack_of, run, table_bytes

__all__ = ["ROUTES", "order_for_row", "pack_of", "run", "table_bytes"]
