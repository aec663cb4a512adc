"""Pure functions on frozen values: prices, limits and effective stats."""
