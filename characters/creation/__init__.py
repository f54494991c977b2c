"""What making a character needs."""
