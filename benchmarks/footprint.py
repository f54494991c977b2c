"""What the app weighs: in the server's memory, and on a phone's first visit."""

import re
from contextlib import closing
from urllib.parse import urljoin, urlsplit

from benchmarks.cases.grid import MAP
from benchmarks.cases.sheet import SHEET
from benchmarks.figures import Figure
from benchmarks.rewind import Mark
from benchmarks.stage import Stage
from benchmarks.wire import Connection, Request
from tests.fixtures.server import Server
from treasure_trek.demo.cast import Table

MIB = 1024 * 1024
_IN_HTML = re.compile(r'<(?:link|script|img|use)\b[^>]*?\b(?:href|src)="(?!data:)([^"#]+)')
_IN_CSS = re.compile(r"""url\(["']?(?!data:)([^"')#]+)""")


def memory(server: Server, name: str, budget: int | None = None) -> list[Figure]:
    """Without Postgres. RSS counts a library once for each process that maps it; PSS, once."""
    readings = [process.memory_full_info() for process in server.app_processes()]
    pss, rss = (round(sum(getattr(r, kind) for r in readings) / MIB) for kind in ("pss", "rss"))
    return [Figure(f"{name}-pss", pss, "MiB", budget), Figure(f"{name}-rss", rss, "MiB")]


def first_visit(server: Server, table: Table) -> list[Figure]:
    return _visit(server, Stage(table, SHEET).request, "first-visit", 100)


def first_visit_to_a_map(server: Server, table: Table) -> list[Figure]:
    """As the Referee, who is sent all of it."""
    start = Mark(table.campaign_id)
    figures = _visit(server, Stage(table, MAP).request, "first-visit-map", 150)
    start.rewind()
    return figures


def _visit(server: Server, page: Request, name: str, budget: int) -> list[Figure]:
    """A page, and everything that it and its style sheet name."""
    addresses, sizes = [page.address], []
    with closing(Connection(server.port)) as send:
        for address in addresses:
            if urlsplit(address).netloc:
                continue
            packed = send(Request("GET", address, {**page.headers, "Accept-Encoding": "br, gzip"}))
            assert packed.status == 200, address
            sizes.append(len(packed.body))
            if address == page.address or address.endswith(".css"):
                text = send(Request("GET", address, page.headers)).body.decode()
                named = (_IN_HTML if address == page.address else _IN_CSS).findall(text)
                addresses += {urljoin(address, each) for each in named} - {*addresses}
    return [
        Figure(f"{name}-size", round(sum(sizes) / 1000), "kB", budget),
        Figure(f"{name}-requests", len(addresses), "requests"),
        Figure(f"{name}-other-hosts", len(addresses) - len(sizes), "requests", 0),
    ]
