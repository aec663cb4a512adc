"""Campaigns and bands as files, to take to another site or another campaign."""
