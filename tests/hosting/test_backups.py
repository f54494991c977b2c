import json
import os
import stat
import time
from zipfile import ZipFile

import pytest

from tests.fixtures.server import Installation, wait_until
from treasure_trek.hosting import backups, restoring
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError

NAMES = "SELECT username FROM accounts_user ORDER BY id"
DAY = 24 * 60 * 60


def add_account(installation, name):
    code = f"from accounts.models import User; User.objects.create(username={name!r})"
    installation.run("shell", "-c", code)


def altered(source, target, member, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of an installation with one account, Zoë."""
    path = tmp_path_factory.mktemp("backup") / "trek.zip"
    with Installation() as source:
        add_account(source, "Zoë")
        source.run("backup", path)
    return path


def test_a_backup_is_for_its_owner_alone(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_restore_fills_an_empty_installation_but_replaces_only_when_asked(installation, backup):
    with installation.cluster.shared():
        installation.run("restore", backup)
        add_account(installation, "Later")
        assert installation.sql(NAMES) == [("Zoë",), ("Later",)]
        with ZipFile(backup) as archive:
            assert (installation.data / "secret-key").read_bytes() == archive.read("secret-key")

        assert "Add --replace" in installation.refusal("restore", backup)
        failing = altered(backup, installation.root / "x", "database.sql", lambda sql: sql + b"x;")
        assert "Nothing was changed" in installation.refusal("restore", "--replace", failing)
        assert installation.sql(NAMES) == [("Zoë",), ("Later",)]

        installation.sql("CREATE TABLE of_a_later_release (id int REFERENCES accounts_user)")
        replaced = installation.run("restore", "--replace", backup).stdout.split()[-1]
        assert installation.sql(NAMES) == [("Zoë",)]
        assert installation.sql("SELECT to_regclass('of_a_later_release')") == [(None,)]
        with ZipFile(replaced) as archive:
            assert b"Later" in archive.read("database.sql")


def test_while_serving_backup_works_and_restore_and_upgrade_are_refused(installation, backup):
    server = installation.serve("--workers", "1")
    installation.run("backup", "now.zip")
    assert "Stop the server" in installation.refusal("restore", "--replace", backup)
    wait_until(lambda: "daily backup" in server.output)
    for path in [installation.root / "now.zip", *installation.data.glob("backups/daily-*")]:
        with ZipFile(path) as archive:
            assert b"Longsword" in archive.read("database.sql")
    installation.sql("DROP TABLE django_session")
    installation.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "Stop it first" in installation.refusal("clearsessions")
    assert installation.sql("SELECT to_regclass('django_session')") == [(None,)]


def test_a_migration_follows_a_backup_and_the_oldest_goes(installation, backup):
    folder = installation.data / "backups"
    with installation.cluster.shared():
        installation.run("restore", backup)
        installation.sql("DROP TABLE django_session")
        installation.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
        folder.mkdir()
        for day in "12345":
            (folder / f"before-upgrade-2001-01-0{day}-000000.zip").touch()
        installation.run("clearsessions")

        *old, new = sorted(folder.iterdir())
        assert [path.name[24] for path in old] == ["2", "3", "4", "5"]
        with ZipFile(new) as archive:
            assert "Zoë".encode() in archive.read("database.sql")
            assert b"django_session" not in archive.read("database.sql")

        installation.sql("INSERT INTO django_migrations VALUES (999, 'play', '9999_later', now())")
        assert "newer release" in installation.refusal("clearsessions")


def test_an_upgrade_that_keeps_failing_leaves_the_way_back(installation, backup):
    folder = installation.data / "backups"
    with installation.cluster.shared():
        installation.run("restore", backup)
        # Its table is there already, so this migration now fails.
        installation.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
        folder.mkdir()
        way_back = folder / "before-upgrade-2001-01-01-000000.zip"
        way_back.write_bytes(backup.read_bytes())
        assert installation.run("clearsessions", check=False).returncode == 1
        [retry] = set(folder.iterdir()) - {way_back}
        for day in "23456":
            (folder / f"before-upgrade-2001-01-0{day}-000000.zip").write_bytes(retry.read_bytes())
        retry.unlink()
        assert installation.run("clearsessions", check=False).returncode == 1
    assert [path.name[24] for path in sorted(folder.iterdir())[:-1]] == list("13456")


def test_backup_does_not_write_over_another_kind_of_file(installation):
    (installation.root / "notes.txt").write_text("mine")
    assert "is not a backup" in installation.refusal("backup", "notes.txt")
    assert (installation.root / "notes.txt").read_text() == "mine"


def test_damage_anywhere_in_the_file_is_found_or_harmless(backup, tmp_path):
    whole, data = backup.read_bytes(), DataFolder(tmp_path)
    with restoring.unpacked(backup, data) as sound:
        expected = (sound.secret_key, sound.script.read_bytes())
    places = [
        *range(0, len(whole) - 200, len(whole) // 20),
        *range(len(whole) - 200, len(whole), 3),
    ]
    flipped = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in places]
    refused = 0
    for content in [b"", whole[: len(whole) // 2], *flipped]:
        (tmp_path / "damaged").write_bytes(content)
        try:
            with restoring.unpacked(tmp_path / "damaged", data) as read:
                assert (read.secret_key, read.script.read_bytes()) == expected
        except HostingError:
            refused += 1
    assert refused > 22


@pytest.mark.parametrize("change", [{"format": 2}, {"migrations": ["play.9999_later"]}])
def test_a_backup_from_a_newer_release_is_refused(backup, tmp_path, change):
    def newer(manifest):
        return json.dumps(json.loads(manifest) | change)

    path = altered(backup, tmp_path / "newer.zip", "treasure-trek.json", newer)
    with pytest.raises(HostingError, match="newer"), restoring.unpacked(path, DataFolder(tmp_path)):
        pass


@pytest.mark.parametrize(("days_old", "due"), [(0.9, False), (1.1, True), (-30, True)])
def test_the_daily_backup_is_due_after_a_day(tmp_path, days_old, due):
    data = DataFolder(tmp_path)
    data.backups.mkdir()
    last = data.backups / "daily-2001-01-01-000000.zip"
    last.touch()
    os.utime(last, (0, time.time() - days_old * DAY))
    assert backups.daily_is_due(data) is due
