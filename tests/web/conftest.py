import pytest

from tests.factories.accounts import UserFactory
from tests.web import inn as site


@pytest.fixture
def inn(settings, monkeypatch):
    settings.ROOT_URLCONF = site.__name__
    monkeypatch.setattr(site, "state", site.Inn())
    return site.state


@pytest.fixture
def guest(db, client):
    user = UserFactory()
    client.force_login(user)
    return user
