"""The JSON API. See docs/api.md."""
