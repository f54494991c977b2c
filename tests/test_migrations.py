import re
from pathlib import Path

from django.core.management import call_command

ROOT = Path(__file__).parent.parent
# Released steps and these values never change.
FROZEN = {"campaigns.upgrades.log", "rules.stock.habits"}


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


def test_no_migration_calls_code_that_may_change():
    sources = "\n".join(path.read_text() for path in ROOT.glob("*/migrations/*.py"))
    modules = re.findall(r"^\s*from (\S+) import", sources, re.MULTILINE)
    assert {each for each in modules if (ROOT / each.split(".")[0]).is_dir()} == FROZEN
