#!/usr/bin/env python
from treasure_trek.cli import main

if __name__ == "__main__":
    main()
