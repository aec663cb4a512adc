"""Standings and fixtures as JSON and CSV, for a club's own website."""
