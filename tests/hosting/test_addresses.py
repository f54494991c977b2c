import socket
from types import SimpleNamespace

import psutil
import pytest

from treasure_trek.hosting import environment
from treasure_trek.hosting.addresses import shareable_url
from treasure_trek.hosting.connections import database_settings
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError
from treasure_trek.hosting.greeting import greeting


@pytest.fixture
def interfaces(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}

    def addresses():
        return {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True))
    )
    return found


@pytest.mark.parametrize(
    ("public_url", "listening_on", "opened_at", "expected"),
    [
        (None, "127.0.0.1", "localhost:8000", None),
        (None, "::1", "[::1]:8000", None),
        (None, "0.0.0.0", "localhost:8000", "http://10.0.0.7:8000/join/"),
        (None, "0.0.0.0", "0.0.0.0:8000", "http://10.0.0.7:8000/join/"),
        (None, "0.0.0.0", "laptop.local:8000", "http://laptop.local:8000/join/"),
        ("https://trek.example", "127.0.0.1", "localhost:8000", "https://trek.example/join/"),
        ("http://localhost:9000", "0.0.0.0", "localhost:9000", None),
    ],
)
def test_a_shared_link_is_one_that_a_phone_can_open(
    rf, settings, interfaces, public_url, listening_on, opened_at, expected
):
    settings.PUBLIC_URL, settings.LISTENING_ON = public_url, listening_on
    request = rf.get("/", HTTP_HOST=opened_at, SERVER_PORT="8000")
    assert shareable_url(request, "/join/") == expected


def test_the_greeting_gives_the_address_for_phones_if_there_is_one(interfaces, tmp_path):
    assert "can open http://10.0.0.7:8000" in greeting(DataFolder(tmp_path), "0.0.0.0", 8000, None)
    del interfaces["wlan0"], interfaces["docker0"]
    assert "on no network" in greeting(DataFolder(tmp_path), "0.0.0.0", 8000, None)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" HTTPS://Trek.Example/ ", "https://trek.example"),
        ("https://trek.example:443", "https://trek.example"),
        ("http://[fd00::7]:8000", "http://[fd00::7]:8000"),
        ("", None),
    ],
)
def test_the_public_url_is_read_as_people_type_it(monkeypatch, typed, expected):
    monkeypatch.setenv("TREASURE_TREK_URL", typed)
    assert environment.public_url() == expected


@pytest.mark.parametrize("typed", ["trek.example", "https://trek.example/game", "http://a:b"])
def test_a_public_url_that_cannot_work_is_refused(monkeypatch, typed):
    monkeypatch.setenv("TREASURE_TREK_URL", typed)
    with pytest.raises(HostingError, match="a scheme and a host"):
        environment.public_url()


@pytest.mark.parametrize("url", ["mysql://u:secret@h/db", "postgres://u:secret#@h/db", "trek"])
def test_a_database_url_that_cannot_work_is_refused_without_repeating_it(url):
    with pytest.raises(HostingError, match="must look like") as refusal:
        database_settings(url)
    assert "secret" not in str(refusal.value)


def test_the_time_zone_is_the_one_set(monkeypatch):
    monkeypatch.setenv("TREASURE_TREK_TIME_ZONE", "Europe/Lisbon")
    assert environment.time_zone() == "Europe/Lisbon"
    monkeypatch.setenv("TREASURE_TREK_TIME_ZONE", "Narnia")
    with pytest.raises(HostingError, match="time zone is not known"):
        environment.time_zone()
