"""The one door for writes: the unit of work, refusals, row changes, undo and the audit."""
