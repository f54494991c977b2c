from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.models import Session, User
from campaigns.live import updates
from campaigns.models import Membership
from characters.health.actions import TakeDamage


@pytest.fixture(autouse=True)
def keep_the_tests_connection(monkeypatch):
    monkeypatch.setattr(updates, "close_old_connections", lambda: None)


def watching(person, page):
    stream = SimpleNamespace()
    headers = {"HX-Request": "true", "Live": "1"}
    asked = {"page": person.url(page)}
    first = person.client.get(
        person.url("live"), asked, headers=headers, **{"asgi.scope": {"stream": stream}}
    )
    return {stream.viewer: first.json()["shown"]}


def test_one_action_updates_each_viewer_as_themselves(table):
    [ben], [referee] = pages = (
        watching(table.ben, "party"),
        watching(table.referee, "referee_screen"),
    )
    table.anna.do(TakeDamage(table.brannoc.id, 1))
    sent = updates.updates_for(table.ben.member.campaign_id, pages[0] | pages[1])
    assert f'hx-target="#card-{table.brannoc.id}"' in sent[ben].html
    assert f'id="row-{table.brannoc.id}"' in sent[referee].html
    assert "row-" not in sent[ben].html


@pytest.mark.parametrize(
    "lose_access",
    [
        lambda user: User.objects.filter(id=user.id).update(is_active=False),
        lambda user: User.objects.filter(id=user.id).update(password="changed"),
        lambda user: Session.objects.filter(user=user).delete(),
        lambda user: Session.objects.filter(user=user).update(
            expire_date=timezone.now() - timedelta(hours=1)
        ),
        lambda user: Membership.objects.filter(user=user).update(active=False),
    ],
)
def test_access_lost_without_a_notification_stops_the_next_update(table, lose_access):
    [anna] = annas = watching(table.anna, "party")
    pages = annas | watching(table.ben, "party")
    lose_access(table.ben.user)
    assert list(updates.updates_for(table.anna.member.campaign_id, pages)) == [anna]
