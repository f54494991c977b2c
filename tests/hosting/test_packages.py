"""Installs, as a host would make them, run from outside the checkout."""

import re
import subprocess
import sys

import pytest

from tests.factories.accounts import PASSWORD
from tests.fixtures.server import CHECKOUT, Installation, submit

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


def words_of(browser, path):
    """The page without its tags, which hold tokens that change with every reply."""
    return re.sub(r"<[^>]*>", " ", browser.get(path).raise_for_status().text).split()


@pytest.mark.parametrize("install", [from_a_wheel, from_a_git_url])
def test_an_installed_package_runs_a_campaign_and_restores_it(install, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    install(tmp_path)
    command = [tmp_path / "bin/treasure-trek"]
    referee = {"username": "Zoë", "password": PASSWORD}
    with Installation(command=command) as first, Installation(command=command) as second:
        server = first.serve()
        server.set_up(referee)
        with server.logged_in(referee) as browser:
            campaign = submit(browser, "/campaigns/new/", name="The Sunken Keep").url.path
            sheet = submit(browser, f"{campaign}characters/new/random/").url.path
            paths = [sheet, f"{sheet}gear/", "/rules/", "/admin/rules/equipment/"]
            pages = [words_of(browser, path) for path in paths]
        assert "Evasion" in pages[0]
        first.run("backup", tmp_path / "trek.zip")

        second.run("restore", tmp_path / "trek.zip")
        restored = second.serve()
        assert restored.setup_url is None
        with restored.logged_in(referee) as browser:
            assert [words_of(browser, path) for path in paths] == pages
