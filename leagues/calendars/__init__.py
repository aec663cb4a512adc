"""Fixtures as iCalendar feeds, at private addresses."""
