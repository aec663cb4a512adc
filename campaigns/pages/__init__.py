"""What every page is built from: access, verbs, and shared forms and fields."""
