"""One set of forms for the admin and for organisers, generated from the pack's pydantic models."""
