"""Everything that changes a War Clan. Each takes the `Act` and checks under its lock."""
