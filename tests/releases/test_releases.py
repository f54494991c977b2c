"""What each release made still opens, with the same numbers. `bin/release-fixtures` adds one."""

import gzip
import json
import subprocess

import pytest

from tests.fixtures.demo import campaign_pages
from tests.fixtures.server import submit
from tests.releases.make import RELEASES
from tests.releases.numbers import numbers_shown, only_as_in

pytestmark = pytest.mark.slow

FOLDERS = sorted(path.parent for path in RELEASES.glob("*/expected.json"))


def upgrade_its_database(installation, folder, referee):
    script = gzip.decompress((folder / "database.sql.gz").read_bytes())
    with installation.cluster.shared():
        psql = [installation.cluster.programs["psql"], "-qXv", "ON_ERROR_STOP=1"]
        subprocess.run([*psql, installation.database_url], input=script, check=True)
        return installation.serve("--workers", "1")


def restore_its_backup(installation, folder, referee):
    installation.run("restore", folder / "backup.zip")
    return installation.serve("--workers", "1")


def import_its_export(installation, folder, referee):
    server = installation.serve("--workers", "1")
    server.set_up(referee)
    installation.run(
        "campaign", "import", folder / "export.json.gz", "--referee", referee["username"]
    )
    return server


def test_there_is_a_release_to_open():
    assert FOLDERS, "run bin/release-fixtures"


def undo_and_redo_entries_that_changed_renamed_fields(installation, referee):
    def state():
        """The sessions, the revision that last built on the fourth's award, and the items."""
        [row] = installation.sql(
            "SELECT count(*), max(award_revision) FILTER (WHERE number = 4),"
            " (SELECT count(*) FROM characters_item) FROM play_gamesession"
        )
        return row

    def undo(*revisions):
        for revision in revisions:
            [(campaign, entry)] = installation.sql(
                f"SELECT campaign_id, id FROM campaigns_entry WHERE revision = {revision}"
            )
            submit(referee, f"/campaigns/{campaign}/history/{entry}/undo/")

    assert state() == (5, 177, 65)
    # 177 began session 5, and the others are its finds. 180 made an item.
    undo(185, 180, 179, 178, 177)
    assert state() == (4, 159, 64)
    newest = "SELECT revision FROM campaigns_entry ORDER BY revision DESC LIMIT 5"
    undo(*(revision for (revision,) in installation.sql(newest)))
    assert state() == (5, 177, 65)


# For each release, the entries of its log that later ones have had to rewrite.
UNDOING = {"0.1.0": undo_and_redo_entries_that_changed_renamed_fields}


@pytest.mark.parametrize("opening", [upgrade_its_database, restore_its_backup, import_its_export])
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_page_opens_with_the_same_numbers_and_old_entries_undo(
    installation, give_tables, folder, opening
):
    expected = json.loads((folder / "expected.json").read_text())
    if opening is import_its_export:
        give_tables(installation)
    server = opening(installation, folder, expected["referee"])
    with server.logged_in(expected["referee"]) as referee:
        address, numbers = numbers_shown(referee)
        assert only_as_in(expected["numbers"], numbers) == expected["numbers"]
        assert len(campaign_pages(referee, address)) > 40
        if undo := UNDOING.get(folder.name):
            undo(installation, referee)
