"""Announcements: as text to copy, and posted to Discord through an outbox."""
