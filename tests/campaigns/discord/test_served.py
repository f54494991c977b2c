"""The real server, with two workers, posting to the stand-in."""

import json

import pytest
from playwright.sync_api import expect

from play.rolls.actions.rolls import RollDice
from tests.fixtures.browser import assert_accessible
from tests.fixtures.discord import TOKEN, webhook_url
from tests.fixtures.server import submit, wait_until


@pytest.fixture
def installation(installation, discord):
    installation.environment["TREASURE_TREK_DISCORD"] = discord.api
    return installation


@pytest.fixture
def production_server(new_server):
    return new_server


def test_a_referee_connects_a_channel_and_sees_how_it_fares(
    production_server, table, discord, live_desktop
):
    page = live_desktop(table.referee.user, table.referee.url("campaign_settings"))
    panel = page.locator("#discord")
    panel.get_by_text("Add a channel").click()
    panel.get_by_label("Webhook URL").fill(webhook_url())
    panel.get_by_role("button", name="Connect").click()
    expect(panel).to_contain_text("Working.", timeout=30_000)
    assert_accessible(page)
    fields = page.evaluate("[...document.forms].map(form => [...new FormData(form)])")
    assert TOKEN not in f"{page.content()} {fields}"

    discord.replies = [(429, {}, {"retry_after": 0.2, "global": False})]
    for face in range(1, 21):
        table.anna.do(RollDice("d20"), dice=face)
    wait_until(lambda: len(discord.lines()) >= 21)
    discord.replies = [(404, {}, {"code": 10015})]
    table.anna.do(RollDice("d20"))
    expect(panel).to_contain_text("does not know this webhook", timeout=30_000)
    assert discord.lines()[1:] == [f"Anna rolled 1d20: {n}. (real dice)" for n in range(1, 21)]
    assert TOKEN not in production_server.output


@pytest.mark.long
def test_a_restart_loses_nothing_and_a_restore_repeats_nothing(installation, discord):
    people = json.loads(installation.run("demo", "--json").stdout)
    [(campaign_id,)] = installation.sql("SELECT id FROM campaigns_campaign")
    add = f"/campaigns/{campaign_id}/settings/discord/"
    discord.is_down = True
    server = installation.serve()
    with server.logged_in(people["referee"]) as referee:
        submit(referee, add, webhook=webhook_url(1), topics="rolls")
    wait_until(lambda: discord.requests)
    server.stop()
    installation.run("backup", "waiting.zip")
    discord.is_down = False
    server = installation.serve()
    wait_until(lambda: discord.lines(1))
    server.stop()

    installation.run("restore", "--replace", "waiting.zip")
    with installation.serve().logged_in(people["referee"]) as referee:
        submit(referee, add, webhook=webhook_url(2), topics="rolls")
    wait_until(lambda: discord.lines(2))
    assert len(discord.lines(1)) == 1
