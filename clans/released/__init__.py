"""What was released under `clans` and is now written once, in `campaigns.bands`.

Only `moved_names` leads here. The product uses none of it.
"""
