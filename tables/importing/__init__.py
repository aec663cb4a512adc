"""Read dice tables from the files that people keep them in. Plain Python, with no Django.

`reader.read_tables` is the way in. Each format gives `Found` tables, whose rolls are still text,
and `settling` turns each into a `Draft`.

Two steps serve any other import too: `decoding.to_text` turns bytes into text, and
`grids.read_grids` turns a file into grids of cells.
"""

import moved_names  # noqa: F401
