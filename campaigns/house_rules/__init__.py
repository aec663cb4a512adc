"""A campaign's own tables and definitions: reading them, and the organiser's editors."""
