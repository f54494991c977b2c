"""Game sessions: attendance, treasure, awards and their amendment."""
