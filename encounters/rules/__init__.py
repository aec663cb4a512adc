"""Pure functions and frozen values: no database."""
