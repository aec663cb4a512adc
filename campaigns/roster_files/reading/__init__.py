"""A paste or a file as `Listing`s. `reader.read_listings` is the way in."""
