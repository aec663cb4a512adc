"""Every write to an Encounter Pool and its rounds."""
