"""Pages that import and export tables, and a campaign's house rules as one pack."""
