"""`kill -9` in the middle of concurrent writes, on the real server and its private Postgres."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from decimal import Decimal
from itertools import pairwise
from random import Random
from secrets import token_hex
from threading import Event

import httpx
import psutil
import psycopg
import pytest
from django.apps import apps
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import CampaignRow, Entry
from rules.engine.money import format_money
from tests.fixtures.browser import PHONE
from tests.fixtures.discord import webhook_url
from tests.fixtures.live import stream_is
from tests.fixtures.server import has_ended, submit, wait_until

pytestmark = pytest.mark.long
CRASHES, WRITERS = 20, 4
GIFT = Decimal("0.25")


class Writer:
    """A player who keeps gaining gold, and giving some away. The gift changes two rows."""

    def __init__(self, client, player, recipient):
        self.client, self.sheet = client, player["sheet"]
        self.character_id, self.recipient_id = player["character"], recipient["character"]
        self.reasons, self.gifts = [], 0
        self.retried, self.last = 0, None

    @property
    def acknowledged(self):
        return len(self.reasons) + self.gifts

    def write_until(self, enough):
        while not enough.is_set():
            reason = f"crash {token_hex(8)}"
            self._until_acknowledged("gold/", amount="1", how="gain", reason=reason)
            self.reasons.append(reason)
            self._until_acknowledged("gear/give-gold/", amount=GIFT, recipient_id=self.recipient_id)
            self.gifts += 1

    def _until_acknowledged(self, action, **fields):
        guard = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"], "key": token_hex(8)}
        self.last = (self.sheet + action, guard | fields)
        if not self.send_last():
            self.retried += 1
            wait_until(self.send_last, seconds=180)

    def send_last(self):
        try:
            reply = self.client.post(self.last[0], data=self.last[1])
        except httpx.TransportError:
            return False
        assert reply.status_code in (302, 503), reply.text
        assert "login" not in reply.headers.get("Location", "")
        return reply.status_code == 302


@contextmanager
def writing(writers):
    enough = Event()
    with ThreadPoolExecutor(len(writers)) as threads:
        running = [threads.submit(each.write_until, enough) for each in writers]

        def let_through(count):
            goal = count + sum(each.acknowledged for each in writers)
            wait_until(
                lambda: (
                    sum(each.acknowledged for each in writers) >= goal
                    or any(each.done() for each in running)
                )
            )

        try:
            yield let_through
        finally:
            enough.set()
    for each in running:
        each.result()


def kill_all(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: all(map(has_ended, processes)))


def crash_the_app(installation):
    server = installation.servers[-1]
    kill_all(server.app_processes())
    server.process.wait()
    installation.serve(port=server.port)


def crash_postgres(installation):
    postmaster = installation.cluster.postmaster()
    kill_all([postmaster, *postmaster.children()])


def gold_of_each(installation):
    return dict(installation.sql("SELECT id, gold FROM characters_character"))


def expected_gold(start, writers):
    gold = dict(start)
    for each in writers:
        gold[each.character_id] += len(each.reasons) - each.gifts * GIFT
        gold[each.recipient_id] += each.gifts * GIFT
    return gold


def assert_log_is_whole(installation, first_revision, writers):
    [(revision,)] = installation.sql("SELECT revision FROM campaigns_campaign")
    assert revision == first_revision + sum(each.acknowledged for each in writers)
    log = installation.sql(
        "SELECT revision, substring(text from 'crash [0-9a-f]+') FROM campaigns_entry ORDER BY 1"
    )
    assert [number for number, _ in log] == list(range(1, revision + 1))
    logged = Counter(reason for _, reason in log if reason)
    assert logged == Counter(reason for each in writers for reason in each.reasons)


@pytest.mark.parametrize("crash", [crash_the_app, crash_postgres])
def test_every_acknowledged_action_is_there_once_and_whole(crash, installation, demo, screens):
    server, players, random = installation.serve(), demo["players"], Random(1)
    start = gold_of_each(installation)
    [(first_revision,)] = installation.sql("SELECT revision FROM campaigns_campaign")
    with ExitStack() as logins:
        writers = [
            Writer(logins.enter_context(server.logged_in(player)), player, recipient)
            for player, recipient in pairwise(players[: WRITERS + 1])
        ]
        watcher = writers[0]
        page = screens.open(PHONE, base_url=server.url)
        session = {"name": "sessionid", "value": watcher.client.cookies["sessionid"]}
        page.context.add_cookies([session | {"url": server.url}])
        page.goto(watcher.sheet)
        stream_is(page)
        page.evaluate("window.neverReloaded = true")

        for _ in range(CRASHES):
            with writing(writers) as let_through:
                let_through(random.randint(5, 30))
                crash(installation)
                let_through(2 * WRITERS)
            # As when the action was saved, but its reply was lost.
            for each in writers:
                wait_until(each.send_last)
            gold = gold_of_each(installation)
            assert gold == expected_gold(start, writers)
            assert_log_is_whole(installation, first_revision, writers)
            expect(page.locator("#gold-now")).to_have_text(format_money(gold[watcher.character_id]))
            stream_is(page)

    assert page.evaluate("window.neverReloaded")
    retried = sum(each.retried for each in writers)
    assert retried >= CRASHES, "the crashes did not land among the writes"
    print(f"{sum(each.acknowledged for each in writers)} actions, {retried} of them retried")
    page.close()
    screens.errors[:] = [each for each in screens.errors if "503" not in each]


def every_row(installation):
    """A digest of each table, but for how far posting to Discord has got."""
    models = [each for each in apps.get_models() if issubclass(each, CampaignRow | Entry)]
    tables = [each._meta.db_table for each in models if each.__name__ != "Webhook"]
    digest = "SELECT '{0}', md5(string_agg(t::text, '' ORDER BY id)) FROM {0} t"
    return dict(installation.sql(" UNION ALL ".join(map(digest.format, tables))))


def crash_just_before_the_commit(installation, crash, send):
    """An action's log entry is the last row that it writes, so it is held up there."""
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'campaigns_entry'::regclass"
    with ThreadPoolExecutor(1) as thread, closing(psycopg.connect(installation.database_url)) as db:
        db.execute("LOCK TABLE campaigns_entry IN SHARE MODE")
        sending = thread.submit(send)
        wait_until(lambda: sending.done() or db.execute(waiting).fetchone())
        assert not sending.done(), sending.result()
        crash(installation)
    assert not sending.result()


@pytest.mark.parametrize("crash", [crash_the_app, crash_postgres])
def test_an_action_of_each_kind_that_is_cut_off_leaves_nothing_and_is_retried_once(
    crash, installation, demo, discord
):
    installation.environment["TREASURE_TREK_DISCORD"] = discord.api
    discord.is_down = True
    [(campaign,)] = installation.sql("SELECT id FROM campaigns_campaign")
    first, second = (each["character"] for each in demo["players"][:2])
    steps = [
        ("hire", [first], {"job": "guard"}, "characters_item"),
        ("buy_kit", [second], {"ref": "site-scout"}, "characters_item"),
        ("add_place", [], {"text": "1. Gate. Shut.\n2. Hall.", "save": "on"}, "adventures_section"),
        ("reveal_hoard", [], {"line": "12 sp, ring 5 gp"}, "adventures_loot"),
        ("add_handout", [], {"text": "Oak", "later": "on"}, "adventures_handout"),
        ("new_map", [], {"name": "Cellar", "width": 20, "height": 10}, "maps_map"),
        (
            "set_out",
            [],
            {"character_ids": second, "name": "Delvers", "purse": 0},
            "campaigns_party",
        ),
        ("roll_dice", [], {"dice": "1d7"}, "campaigns_entry"),
    ]
    with installation.serve().logged_in(demo["referee"]) as client:
        submit(
            client, reverse("add_webhook", args=[campaign]), webhook=webhook_url(), topics="rolls"
        )
        referee = Writer(client, *demo["players"][:2])
        for route, ids, fields, table in steps:
            guard = {"csrfmiddlewaretoken": client.cookies["csrftoken"], "key": token_hex(8)}
            referee.last = (reverse(route, args=[campaign, *ids]), guard | fields)
            before = every_row(installation)
            crash_just_before_the_commit(installation, crash, referee.send_last)
            wait_until(lambda: installation.servers[-1].health().status_code == 200)
            assert every_row(installation) == before, route
            wait_until(referee.send_last)
            after = every_row(installation)
            assert after[table] != before[table], route
            wait_until(referee.send_last)
            assert every_row(installation) == after, route

    crash(installation)
    discord.is_down = False
    wait_until(lambda: installation.servers[-1].health().status_code == 200)
    installation.sql("UPDATE campaigns_webhook SET not_before = now()")
    wait_until(lambda: any("1d7" in line for line in discord.lines()))
    assert sum("1d7" in line for line in discord.lines()) == 1
