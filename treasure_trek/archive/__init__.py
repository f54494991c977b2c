"""Campaigns and characters as files. See docs/export.md."""
