"""What was released and is no longer used. Only `moved_names` leads here."""
