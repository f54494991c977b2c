"""`bin/bench --load`: many tables playing at once, on this machine alone."""
