"""Installs, as a host would make them, run from outside the checkout."""

import json
import subprocess
import sys

import httpx
import pytest

from tests.fixtures.server import CHECKOUT, Installation

pytestmark = pytest.mark.long


def pip(environment, *arguments):
    subprocess.run([environment / "bin/pip", "--quiet", *arguments], check=True)


def from_a_wheel(environment):
    """With the locked versions, as the Dockerfile has it."""
    pip(environment, "wheel", "--no-deps", "--wheel-dir", environment, CHECKOUT)
    pip(environment, "install", "--no-deps", "-r", CHECKOUT / "requirements.lock")
    pip(environment, "install", "--no-deps", *environment.glob("*.whl"))


def from_a_git_url(environment):
    pip(environment, "install", f"git+{CHECKOUT.as_uri()}")


@pytest.mark.parametrize("install", [from_a_wheel, from_a_git_url])
def test_an_installed_package_serves_a_campaign_and_restores_it(install, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    install(tmp_path)
    command = [tmp_path / "bin/treasure-trek"]
    with Installation(command=command) as first, Installation(command=command) as second:
        server = first.serve()
        assert httpx.get(server.setup_url).status_code == 200
        player = json.loads(first.run("demo", "--json").stdout)["players"][0]
        with server.logged_in(player) as browser:
            assert "GP" in browser.get(player["sheet"]).raise_for_status().text
        first.run("backup", tmp_path / "trek.zip")

        second.run("restore", tmp_path / "trek.zip")
        with second.serve().logged_in(player) as browser:
            assert "GP" in browser.get(player["sheet"]).raise_for_status().text
