"""A first campaign on a new installation: a Referee's laptop, two phones and real dice."""

import re

import pytest

from tests.fixtures.browser import LAPTOP
from tests.walkthrough import second_thoughts, setting_out, the_ogre
from tests.walkthrough.people import Group, Person

pytestmark = pytest.mark.slow

STEPS = (*setting_out.STEPS, *the_ogre.STEPS, *second_thoughts.STEPS)


@pytest.fixture
def group(migrated, desktop, phone):
    server = migrated.serve()
    site = f"http://{LAPTOP}:{server.port}"
    options = {"base_url": site, "reduced_motion": "reduce"}
    return Group(
        setup_link=server.setup_url.replace(server.url, site),
        referee=Person(desktop(**options), by_touch=False),
        brannoc=Person(phone(**options), by_touch=True),
        zoe=Person(phone(**options), by_touch=True),
    )


def dice_in_the_history(referee):
    referee.goes_to("Log")
    dice = []
    while True:
        shown = referee.page.get_by_role("img", name=re.compile(r"^d\d+: ")).all()
        dice += [die.get_attribute("aria-label") for die in shown]
        if not referee.page.get_by_role("link", name="Older").count():
            return dice
        referee.follows("Older")


def test_a_first_campaign(group):
    for step in STEPS:
        step(group)
    dice = dice_in_the_history(group.referee)
    assert "d20: 18, typed" in dice
    assert "d6: 6, typed" in dice
    assert [die for die in dice if not die.endswith("typed")] == []
