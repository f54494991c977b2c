"""Moving the clock, and rests."""
