"""A sample campaign, played through the write path like any other."""
