"""Read dice tables from the files that people keep them in. Plain Python, with no Django.

`reader.read_tables` is the way in. Each format gives `Found` tables, whose rolls are still text,
and `settling` turns each into a `Draft`.
"""
