"""What `bin/bench` runs. docs/performance.md gives the method."""
