"""Accounts, and who is in a campaign."""
