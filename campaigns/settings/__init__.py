"""Starting a campaign, its settings, and archiving it."""
