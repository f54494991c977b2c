"""A first campaign on a new installation: a Referee's laptop, two phones and real dice."""

import pytest

from tests.fixtures.browser import LAPTOP
from tests.walkthrough import second_thoughts, setting_out, the_ogre
from tests.walkthrough.people import Group, Person

STEPS = (*setting_out.STEPS, *the_ogre.STEPS, *second_thoughts.STEPS)


@pytest.fixture
def group(installation, desktop, phone):
    server = installation.serve()
    site = f"http://{LAPTOP}:{server.port}"
    return Group(
        setup_link=server.setup_url.replace(server.url, site),
        referee=Person(desktop(base_url=site), by_touch=False),
        brannoc=Person(phone(base_url=site), by_touch=True),
        zoe=Person(phone(base_url=site), by_touch=True),
    )


def test_a_first_campaign(group):
    for step in STEPS:
        step(group)
