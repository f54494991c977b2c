"""The real command, in real processes."""

import os
import re
import socket
import stat
import subprocess
import sys

import httpx
import pytest
from django.core.management import get_commands
from django.urls import reverse

from tests.factories.accounts import PASSWORD, UserFactory
from tests.fixtures.server import CHECKOUT, has_ended, wait_until
from treasure_trek import __version__
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError

pytestmark = pytest.mark.slow

# Too long for a socket, and with what a shell or a list would trip on.
AWKWARD = f"it's $here, {'é' * 50}"


def test_first_start_to_ctrl_c(installation):
    server = installation.serve()
    assert server.health().status_code == 200
    assert f"ready at http://localhost:{server.port}" in server.output
    assert "--host 0.0.0.0" in server.output
    stylesheet = re.search(r'href="(/static/\S+\.css)"', httpx.get(f"{server.url}/nowhere").text)
    assert httpx.get(server.url + stylesheet[1]).status_code == 200
    assert "DEBUG" not in httpx.get(f"{server.url}/no-such-page").text
    assert stat.S_IMODE((installation.data / "secret-key").stat().st_mode) == 0o600
    postmaster = installation.cluster.postmaster()
    assert postmaster.uids().effective != 0
    assert installation.sql("SHOW listen_addresses") == [("",)]
    assert installation.sql("SELECT price FROM rules_equipment WHERE name = 'Longsword'") == [(20,)]

    server.set_up({"username": "Zoë", "password": PASSWORD})
    assert installation.sql("SELECT username, is_superuser FROM accounts_user") == [("Zoë", True)]
    assert "csrfmiddlewaretoken" not in httpx.get(server.setup_url).text

    assert "[X] 0001_initial" in installation.run("showmigrations", "accounts").stdout
    assert installation.cluster.postmaster() == postmaster

    processes = [postmaster, *server.app_processes()]
    assert server.stop() == 0
    wait_until(lambda: all(map(has_ended, processes)), seconds=10)
    assert "Traceback" not in server.output


@pytest.mark.usefixtures("migrated")
def test_it_comes_back_after_kill_9_of_either_process(installation):
    installation.data = installation.data.rename(installation.root / AWKWARD)
    first = installation.serve("--workers", "1")
    key = (installation.data / "secret-key").read_text()
    assert first.health().status_code == 200

    installation.kill_postgres()
    wait_until(lambda: first.health().status_code == 200)

    first.kill()
    installation.kill_postgres()
    # After a reboot, the pid on file can be anybody's.
    pid_file = installation.cluster.files / "postmaster.pid"
    pid_file.write_text(f"{os.getpid()}\n{pid_file.read_text().partition(chr(10))[2]}")
    second = installation.serve("--workers", "1", port=first.port)
    assert second.health().status_code == 200
    assert (installation.data / "secret-key").read_text() == key
    second.stop()
    assert installation.cluster.postmaster() is None
    assert not installation.cluster.socket_folder.exists()


def test_it_runs_for_an_ordinary_user_and_starts_after_kill_9(installation):
    installation.data = installation.data.rename(installation.root / AWKWARD)
    if os.geteuid() == 0:
        for path in [installation.data, *installation.data.rglob("*")]:
            os.chown(path, 65534, 65534)
        # Reading is allowed everywhere, because this Python may live in root's home.
        as_nobody = ["--reuid=65534", "--regid=65534", "--clear-groups"]
        reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
        installation.command = ["setpriv", *as_nobody, *reading, *installation.command]
        installation.environment["HOME"] = str(installation.root)
    first = installation.serve("--workers", "1")
    assert first.app_processes()[0].uids().effective != 0
    postmaster = installation.cluster.postmaster()

    first.kill()
    second = installation.serve("--workers", "1", port=first.port)
    assert second.health().status_code == 200
    assert installation.cluster.postmaster() == postmaster
    second.process.terminate()
    assert second.process.wait(60) == 0
    assert has_ended(postmaster)


def test_a_worker_leaves_before_python_is_torn_down_under_granians_threads():
    worker = """
import os
from treasure_trek.hosting import server

class Witness:
    def __del__(self, write=os.write):
        write(1, b"torn down")

application = Witness()
server._load_in_worker("__main__")
"""
    assert subprocess.check_output([sys.executable, "-c", worker], cwd=CHECKOUT) == b""


def test_a_worker_starts_without_the_libraries_that_it_seldom_needs(tmp_path):
    worker = """
import django, sys, treasure_trek.hosting.server
django.setup()
import treasure_trek.urls
print(*sys.modules)
"""
    told = os.environ | {"TREASURE_TREK_DATA": str(tmp_path)}
    loaded = subprocess.check_output([sys.executable, "-c", worker], env=told, text=True).split()
    seldom = {"httpx", "markdown_it", "nh3", "openpyxl", "platformdirs", "psutil", "rattler"}
    assert seldom & {*loaded} == set()


def test_the_server_can_be_put_on_the_test_database(client, production_server):
    client.force_login(UserFactory(username="Brannoc"))
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    assert "Brannoc" in httpx.get(production_server.url + reverse("account"), cookies=cookies).text


def test_a_busy_port_gets_one_line_before_anything_is_started(installation):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as busy:
        port = busy.getsockname()[1]
        line = installation.refusal("serve", "--port", port)
    assert line.startswith(f"Port {port} is already in use.")
    assert not (installation.data / "postgres").exists()


def test_an_unusable_folder_gets_one_line(installation):
    installation.data = installation.root / "file"
    installation.data.touch()
    assert installation.refusal("migrate") == (
        f"Cannot use {installation.data} as the data folder: it is a file. "
        "Set TREASURE_TREK_DATA to another."
    )


def test_a_folder_that_postgres_cannot_reach_gets_one_line(installation):
    installation.data = installation.root / "closed" / "data"
    installation.data.parent.mkdir(mode=0o500)
    line = installation.refusal("migrate")
    assert line.startswith(f"Cannot use {installation.data} as the data folder")


def test_another_users_folder_is_left_alone(tmp_path, monkeypatch):
    DataFolder(tmp_path).make()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(HostingError, match="Run this as that user"):
        DataFolder(tmp_path).make()


def test_an_unreachable_database_gets_one_line_without_its_password(installation):
    installation.environment["DATABASE_URL"] = f"postgres://u:hunter2@/x?host={installation.root}"
    line = installation.refusal("migrate")
    assert line.startswith("Cannot reach the database")
    assert "hunter2" not in line


@pytest.mark.parametrize("arguments", [["--help"], ["migrate", "--help"]])
def test_help_needs_no_data_folder(installation, arguments):
    installation.data = installation.root / "unmade"
    assert "migrate" in installation.run(*arguments).stdout
    assert not installation.data.exists()


def test_the_bare_command_lists_the_apps_own_commands(installation):
    listed = re.findall(r"^  (\w+)", installation.run().stdout, re.MULTILINE)
    ours = {n for n, app in get_commands().items() if not app.startswith(("django", "axes"))}
    assert set(listed) == {*ours, "help"}


def test_the_version_is_the_apps_and_not_djangos(installation):
    assert installation.run("--version").stdout == f"Treasure Trek {__version__}\n"
