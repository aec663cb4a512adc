"""The rules of Frostgrave, as pure functions on frozen values."""
