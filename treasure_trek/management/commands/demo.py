import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from rules.engine.refusal import Refusal
from treasure_trek.demo.cast import Login
from treasure_trek.demo.story import NAME, Sample, add_sample
from treasure_trek.hosting.errors import HostingError
from web.addresses import url


class Command(BaseCommand):
    help = "Add a sample campaign, with new accounts. It works while serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--json", action="store_true", help="add a site admin too, and print for a script"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            sample = add_sample(for_scripts=options["json"])
        except Refusal as refusal:
            raise HostingError(
                "The sample needs the stock tables, and this site's have been changed, so "
                f"nothing was added. {refusal.message}"
            ) from refusal
        self.stdout.write(json.dumps(_for_scripts(sample)) if options["json"] else _words(sample))


def _for_scripts(sample: Sample) -> dict[str, Any]:
    assert sample.admin
    campaign_id = sample.campaign_id
    return {
        "admin": _person(sample.admin),
        "referee": _person(sample.referee),
        "players": [
            _person(login) | {"character": each.id, "sheet": url("sheet", campaign_id, each.id)}
            for login, each in sample.players
        ],
        "party": url("party", campaign_id),
    }


def _person(login: Login) -> dict[str, Any]:
    return {"username": login.user.username, "password": login.password, "token": login.token}


def _words(sample: Sample) -> str:
    people = [
        (sample.referee, "the Referee"),
        *((login, f"plays {character}") for login, character in sample.players),
    ]
    rows = [f"  {login.user.username:<10} {login.password}   {role}" for login, role in people]
    heading = f"Added the sample campaign {NAME}. Log in as any of these:"
    return "\n".join([heading, "", *rows, "", "The passwords are not shown again."])
