"""Running what was asked for, and printing it."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict, dataclass, field

from benchmarks.commands import command_times
from benchmarks.figures import Figure
from benchmarks.floor import serving_floor
from benchmarks.footprint import first_visit, first_visit_to_a_map, memory
from benchmarks.load.play import load_figures
from benchmarks.markdown import tables
from benchmarks.measure import Meter
from benchmarks.run import HOT_FACTOR, Result, Run, chosen_cases, is_chosen
from benchmarks.sizes import SIZES, USUAL
from benchmarks.taps import tap_figures
from tests.fixtures.server import Installation, Server

MEMORY_BUDGET = 170


@dataclass
class Report:
    results: list[Result] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def as_json(self) -> str:
        return json.dumps(
            {
                "results": [asdict(each) for each in self.results if each.budget],
                "unbudgeted": [asdict(each) for each in self.results if not each.budget],
                "figures": [asdict(each) for each in self.figures],
            }
        )


def print_report(installation: Installation, server: Server, options: Namespace) -> None:
    measure = _load if options.load else _taps if options.taps else _costs
    report = measure(installation, server, options)
    if not (report.results or report.figures or report.failures):
        sys.exit(f"No case is named {' or '.join(options.only)} at that size.")
    print(report.as_json() if options.json else tables(report.results, report.figures))
    if report.failures:
        sys.exit("\n".join(["These did not succeed, and so were not timed:", *report.failures]))


def _load(installation: Installation, server: Server, options: Namespace) -> Report:
    postmaster = installation.cluster.postmaster().pid
    tables_and_time = (options.tables, options.seconds, options.seed)
    return Report(figures=load_figures(server, postmaster, *tables_and_time))


def _taps(installation: Installation, server: Server, options: Namespace) -> Report:
    rounds = options.rounds * HOT_FACTOR
    return Report(figures=tap_figures(installation, server, options.against, rounds))


def _costs(installation: Installation, server: Server, options: Namespace) -> Report:
    def wanted(name: str) -> bool:
        return USUAL.name in options.size and is_chosen(options.only or ["*"], name)

    with serving_floor(installation) as floor:
        run = Run(Meter(installation, server, floor), options.seed, options.rounds)
        report = Report(failures=run.failures)
        if wanted("first-visit"):
            report.figures += first_visit(server, run.usual_table)
        if wanted("memory"):
            report.figures += memory(server, "memory-at-rest", MEMORY_BUDGET)
        if wanted("first-visit"):
            report.figures += first_visit_to_a_map(server, run.usual_table)
        for size in SIZES.values():
            cases = chosen_cases(size, options.only or ["*"], thorough=bool(options.only))
            if cases and size.name in options.size:
                report.results += run.results(size, cases)
    if wanted("commands"):
        report.figures += command_times()
    return report
