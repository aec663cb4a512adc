"""Frostgrave's side of roster import and export. `campaigns.bands.scribe` says what is asked."""
