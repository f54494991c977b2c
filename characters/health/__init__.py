"""HP, damage, conditions and dying."""
