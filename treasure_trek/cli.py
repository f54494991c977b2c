"""The `treasure-trek` command: Django's commands, with the database there for those that use it."""

import gc
import os
import secrets
import signal
import sys
from contextlib import AbstractContextManager, nullcontext

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands

from treasure_trek import __version__
from treasure_trek.hosting.errors import exiting_in_one_line

WITHOUT_DATABASE = {"check", "collectstatic", "diffsettings", "findstatic", "makemigrations"}
# These check their arguments first, and then open the installation themselves.
SELF_OPENING = {"serve", "backup", "restore"}
AS_IT_STANDS = {"showmigrations", "sqlmigrate", "dbshell"}
USAGE = """\
usage: treasure-trek COMMAND [--help]

  serve       Start the database and serve the app
  demo        Add a sample campaign, and print its logins
  backup      Write the whole installation to one file
  restore     Put a backup in place of this installation
  equipment   Export or import the equipment table, as CSV or XLSX
  campaign    Export or import one campaign
  map         Import a One Page Dungeon or Universal VTT file
  reset_link  Print a link that sets an account's password
  help        List every command, with Django's own, such as migrate"""


def main() -> None:
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(USAGE)
        case ["--version" | "version"]:
            print(f"Treasure Trek {__version__}")
        case _:
            _run_command()


def _run_command() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treasure_trek.settings")
    # Leave by the same door as Ctrl-C, so that the database is stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # At its usual pace, the collector takes a fifth of a first start and finds little.
    gc.set_threshold(50_000)
    with exiting_in_one_line():
        # A command that opens no installation signs nothing, but Django's checks want a key.
        settings.SECRET_KEY = secrets.token_urlsafe(50)
        django.setup()
        with _surroundings(sys.argv[1:]):
            execute_from_command_line(sys.argv)


def _surroundings(arguments: list[str]) -> AbstractContextManager[object]:
    # It imports models, which must wait for Django's set-up.
    from treasure_trek.hosting.installation import migrating_by_hand, open_installation

    name = arguments[0] if arguments else "help"
    asks_for_help = not {"-h", "--help"}.isdisjoint(arguments)
    if asks_for_help or name not in get_commands() or name in WITHOUT_DATABASE | SELF_OPENING:
        return nullcontext()
    if name == "migrate":
        only_asks = not {"--plan", "--check"}.isdisjoint(arguments)
        return open_installation(migrate=False) if only_asks else migrating_by_hand()
    return open_installation(migrate=name not in AS_IT_STANDS)
