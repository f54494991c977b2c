"""The tables of a load run: copies of one campaign, with everyone logged in."""

from dataclasses import dataclass, replace
from datetime import timedelta
from secrets import token_hex

from django.conf import settings
from django.contrib import auth
from django.utils import timezone

from accounts.models import Session, User
from accounts.sessions import SessionStore
from benchmarks.copies import STRIDE, copy_campaign
from benchmarks.generate import generate
from benchmarks.load.screen import Screen
from benchmarks.sizes import USUAL
from benchmarks.stage import CSRF_SECRET
from characters.models import Character
from database import sql
from treasure_trek.web.addresses import url


@dataclass(frozen=True)
class Seated:
    campaign_id: int
    referee: Screen
    players: dict[int, Screen]  # by character

    @property
    def screens(self) -> list[Screen]:
        return [self.referee, *self.players.values()]


def seat_tables(count: int, port: int, seed: int) -> list[Seated]:
    # A short log, since 300 of the usual length would take minutes to copy.
    table = generate(replace(USUAL, sessions=5, entries=250), seed)
    copy_campaign(table.campaign_id, count - 1)
    sql.run("VACUUM ANALYZE", [])
    party = {each.id: each.player.user_id for each in table.look().rows(Character)}

    def seated(offset: int) -> Seated:
        campaign_id = table.campaign_id + offset

        def screen(user_id: int, route: str, *ids: int) -> Screen:
            page = url(route, campaign_id, *ids)
            return Screen(port, _log_in(user_id + offset), url("campaign", campaign_id), page)

        players = {pk + offset: screen(user, "sheet", pk + offset) for pk, user in party.items()}
        return Seated(campaign_id, screen(table.referee.member.user_id, "referee_screen"), players)

    return [seated(n * STRIDE) for n in range(count)]


def _log_in(user_id: int) -> str:
    """Generated accounts have no password, and so all have one hash."""
    data = {
        auth.SESSION_KEY: str(user_id),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[-1],
        auth.HASH_SESSION_KEY: User().get_session_auth_hash(),
    }
    session = Session(token_hex(16), SessionStore().encode(data), timezone.now() + timedelta(1))
    session.user_id = user_id
    session.save(force_insert=True)
    return f"csrftoken={CSRF_SECRET}; sessionid={session.session_key}"
