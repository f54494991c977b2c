"""Fights, monsters and turns."""
