"""Plumbing for Postgres that knows nothing of the game, and that any app may use."""
