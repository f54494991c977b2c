import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from django.core.management import get_commands

from benchmarks.case import action
from benchmarks.cases import cases_by_subject
from benchmarks.cases.sheet import DAMAGE, SHEET
from benchmarks.commands import WHILE_SERVING, WHILE_STOPPED
from benchmarks.generate import generate
from benchmarks.rewind import Mark
from benchmarks.routes import routes
from benchmarks.sizes import USUAL
from benchmarks.stage import CaseFailed, Stage, succeed
from benchmarks.takes import takes_of
from benchmarks.wire import in_process
from campaigns.cache.versions import changed_since
from campaigns.models import Entry
from characters.health.actions import TakeDamage
from characters.models import Character, Item
from tests.fixtures.server import CHECKOUT
from treasure_trek.api.urls import description

CASES = [case for cases in cases_by_subject().values() for case in cases]
NAMED = {case.name: case for case in CASES}


@pytest.fixture
def generated(stock, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    return generate(replace(USUAL, sessions=9, entries=300), seed=1)


def test_every_route_has_a_case():
    """Add a line to a module of benchmarks/cases/. Of the admin, only the lists need one."""
    wanted = {r for r in routes() if not r.startswith("admin:") or r.endswith("_changelist")}
    wanted.remove("api/v1/docs")  # A second address of `api_docs`.
    assert wanted - {case.route for case in CASES} == set()


def test_every_api_operation_has_a_case():
    called = {(case.method.lower(), f"/api/v1/{case.address}") for case in CASES if case.address}
    paths = description()["paths"]
    assert called == {(method, path) for path, methods in paths.items() for method in methods}


def test_every_command_is_timed():
    ours = {name for name, app in get_commands().items() if (CHECKOUT / app).is_dir()}
    timed = {arguments[0] for arguments in (WHILE_SERVING | WHILE_STOPPED).values()}
    assert ours == timed | {"serve"}


def test_no_two_cases_share_a_name():
    assert [name for name, n in Counter(case.name for case in CASES).items() if n > 1] == []


@pytest.mark.parametrize(
    "subject",
    [pytest.param(s, marks=() if s == "sheet" else pytest.mark.long) for s in cases_by_subject()],
)
def test_every_case_succeeds(generated, subject):
    start = Mark(generated.campaign_id)
    for case in cases_by_subject()[subject]:
        if "10000" not in case.name and not case.whole_table:
            with takes_of(generated, start, case) as takes:
                for _ in case.changes if case.varies else [None]:
                    assert succeed(case, takes.next(in_process), in_process).status < 400


def test_a_refusal_is_never_timed(generated):
    too_dear = action("change_gold", SHEET, amount="999999")
    with pytest.raises(CaseFailed, match="gave 422"):
        succeed(too_dear, Stage(generated, too_dear).request, in_process)


def test_rewinding_puts_every_row_back(generated):
    def rows():
        return [list(model.objects.order_by("id").values()) for model in (Character, Item, Entry)]

    before, start = rows(), Mark(generated.campaign_id)
    with takes_of(generated, start, DAMAGE) as takes:
        succeed(DAMAGE, takes.next(in_process), in_process)
        assert rows() != before
    assert rows() == before


def test_a_rewind_outdates_only_what_the_action_changed(generated):
    hilde, aldous, *_ = generated.look().rows(Character)
    start = Mark(generated.campaign_id)
    revision = generated.rule(TakeDamage(hilde.id, 1, physical=False)).revision
    start.rewind()
    campaign = generated.look().campaign
    assert f"characters_character.hp={hilde.id}" in changed_since(campaign, revision)
    untouched = [f"characters_character.hp={aldous.id}", "characters_item"]
    assert changed_since(campaign, revision).isdisjoint(untouched)


def test_a_changed_sheet_follows_each_kind_of_change_equally(generated):
    kinds = Counter()
    with takes_of(generated, Mark(generated.campaign_id), NAMED["sheet-changed"]) as takes:
        for _ in range(8):
            takes.next(in_process)
            kinds[Entry.objects.latest("id").kind] += 1
    assert kinds == {"hp": 2, "gold": 2, "gear": 2, "character": 2}


def test_a_cold_sheet_finds_nothing_cached(generated):
    with takes_of(generated, Mark(generated.campaign_id), NAMED["sheet-cold"]) as takes:
        takes.next(in_process)
        campaign = generated.look().campaign
        assert changed_since(campaign, campaign.revision - 1) is None


def test_an_action_is_answered_with_panels_as_in_a_browser(generated):
    with takes_of(generated, Mark(generated.campaign_id), DAMAGE) as takes:
        reply = succeed(DAMAGE, takes.next(in_process), in_process).body.decode()
    assert 'hx-swap="outerMorph"' in reply
    assert 'id="page"' not in reply


@pytest.mark.long
def test_the_command_prints_ratios_and_budgets():
    names = ["party", "table-action", "heal", "first-visit", "memory"]
    options = ["--json", "--size", "usual", "--rounds", "1", "--only", *names]
    command = [sys.executable, "-m", "benchmarks", *options]
    printed = json.loads(subprocess.check_output(command, cwd=CHECKOUT, timeout=300))
    named = [(each["name"], each["size"], each["budget"]) for each in printed["results"]]
    assert named == [("party", "usual", 1.1), ("table-action", "usual", 8), ("heal", "usual", 10)]
    assert all(each["ratio"] > 0 for each in printed["results"])
    figures = {each["name"]: each["value"] for each in printed["figures"]}
    assert figures["first-visit-other-hosts"] == 0
    assert 0 < figures["memory-at-rest-pss"] < figures["memory-at-rest-rss"]


@pytest.mark.long
def test_a_small_load_run_has_no_errors():
    options = ["--json", "--load", "--tables", "5", "--seconds", "30"]
    command = [sys.executable, "-m", "benchmarks", *options]
    printed = json.loads(subprocess.check_output(command, cwd=CHECKOUT, timeout=300))
    figures = {each["name"]: each["value"] for each in printed["figures"]}
    assert (figures["load-screens"], figures["load-actions"], figures["load-errors"]) == (35, 15, 0)
