import os
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

import django

from benchmarks.sizes import SIZES
from tests.fixtures.server import Installation


def main() -> None:
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Installation() as installation:
        print("Starting a scratch installation", file=sys.stderr)
        server = installation.serve()
        # This process joins the installation, to make its data and arrange each case.
        os.environ.clear()
        os.environ.update(installation.environment, DJANGO_SETTINGS_MODULE="treasure_trek.settings")
        django.setup()
        from benchmarks.report import print_report
        from treasure_trek.hosting.installation import open_installation

        with open_installation(migrate=False):
            print_report(installation, server, options)


def _options() -> Namespace:
    parser = ArgumentParser(prog="bin/bench", description="Measure the app against its budgets.")
    add = parser.add_argument
    add("--json", action="store_true", help="print JSON rather than Markdown tables")
    add("--only", nargs="+", metavar="NAME", help="sheet, 'party*', gear/; '*' is all at each size")
    add("--size", nargs="+", default=[*SIZES], choices=SIZES, help="all of them unless given")
    add("--seed", type=int, default=1, help="for the generated campaigns")
    add(
        "--rounds",
        type=_up_to(1_000),
        default=4,
        help="timings of each case; the hottest get ten times as many",
    )
    add("--load", action="store_true", help="play many tables at once instead")
    add("--tables", type=_up_to(1_000), default=800, help="for --load")
    add("--seconds", type=_up_to(600), default=60, help="for --load")
    add("--taps", action="store_true", help="time taps in a slowed browser instead")
    add("--against", metavar="OLDER", help="for --taps: a commit, or a checkout's folder")
    return parser.parse_args()


def _up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"give a number from 1 to {most:,}")
        return int(text)

    return count


if __name__ == "__main__":
    main()
