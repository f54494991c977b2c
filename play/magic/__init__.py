"""Casting at targets, and the Scholar's traits."""
