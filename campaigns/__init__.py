"""What every game shares: people, games, the write path, bands, the wizard and history."""

import moved_names  # noqa: F401
