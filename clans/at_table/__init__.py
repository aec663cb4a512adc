"""A clan during a game: who is fielded, their HP, Godspark, and the items that it uses."""
