"""Running what was asked for, and printing it."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict

from benchmarks.commands import command_times
from benchmarks.figures import Figure
from benchmarks.floor import serving_floor
from benchmarks.footprint import first_visit, memory
from benchmarks.load.play import load_figures
from benchmarks.markdown import tables
from benchmarks.measure import Meter
from benchmarks.run import Result, Run, chosen_cases, is_chosen
from benchmarks.sizes import SIZES, USUAL
from tests.fixtures.server import Installation, Server

MEMORY_BUDGET = 200


def report(installation: Installation, server: Server, options: Namespace) -> str:
    if options.load:
        postmaster = installation.cluster.postmaster().pid
        results, figures = (
            [],
            load_figures(server, postmaster, options.tables, options.seconds, options.seed),
        )
    else:
        results, figures = _measure(installation, server, options)
    if not (results or figures):
        sys.exit(f"No case is named {' or '.join(options.only)} at that size.")
    if not options.json:
        return tables(results, figures)
    return json.dumps(
        {
            "results": [asdict(each) for each in results if each.budget],
            "unbudgeted": [asdict(each) for each in results if not each.budget],
            "figures": [asdict(each) for each in figures],
        }
    )


def _measure(
    installation: Installation, server: Server, options: Namespace
) -> tuple[list[Result], list[Figure]]:
    def wanted(name: str) -> bool:
        return USUAL.name in options.size and is_chosen(options.only, name)

    figures = []
    with serving_floor(installation) as floor:
        run = Run(Meter(installation, server, floor), options.seed, options.rounds)
        if wanted("first-visit"):
            figures += first_visit(server, run.usual_table)
        if wanted("memory"):
            figures += memory(server, "memory-at-rest", MEMORY_BUDGET)
        results = [
            result
            for size in SIZES.values()
            if size.name in options.size and (cases := chosen_cases(size, options.only))
            for result in run.results(size, cases)
        ]
    if wanted("commands"):
        figures += command_times()
    return results, figures
