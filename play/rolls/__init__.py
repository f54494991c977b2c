"""Called rolls, the d20 and re-rolls."""
