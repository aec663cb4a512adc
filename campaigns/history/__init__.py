"""What a campaign looks like from its chronicle. Nothing here writes, or names a game."""
