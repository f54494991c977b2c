import json
import os
import signal
import stat
import subprocess
import time
import zipfile
from datetime import datetime
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.fixtures.server import Installation, wait_until
from treasure_trek.hosting import backups, cluster, restoring
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError

pytestmark = pytest.mark.slow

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


def layout(installation):
    """The name and kind of everything in its database."""
    command = [installation.cluster.programs["pg_dump"], "-s", installation.database_url]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [line for line in lines if line.startswith("-- Name: ")]


@pytest.fixture(scope="module")
def backup(tmp_path_factory, give_tables):
    """Of an installation with one account, Zoë."""
    path = tmp_path_factory.mktemp("backup") / "trek.zip"
    with Installation() as source, give_tables(source).cluster.shared():
        add_account(source, "Zoë")
        source.run("backup", path)
        path.with_name("layout").write_text("\n".join(layout(source)))
    return path


def test_a_backup_is_for_its_owner_alone(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_restore_fills_an_empty_installation_but_replaces_only_when_asked(installation, backup):
    with installation.cluster.shared():
        said = installation.run("restore", backup).stdout
        assert "API tokens and invite links are as they were then" in said
        # Only tables are dumped, so a migration that made a function or collation would fail this.
        assert layout(installation) == backup.with_name("layout").read_text().splitlines()
        add_account(installation, "Later")
        assert installation.sql(NAMES) == [("Zoë",), ("Later",)]
        with ZipFile(backup) as archive:
            assert (installation.data / "secret-key").read_bytes() == archive.read("secret-key")

        assert "Add --replace" in installation.refusal("restore", backup)
        failing = altered(backup, installation.root / "x", "database.sql", lambda sql: sql + b"x;")
        assert "Nothing was changed" in installation.refusal("restore", "--replace", failing)
        assert installation.sql(NAMES) == [("Zoë",), ("Later",)]

        installation.sql("CREATE TABLE play_of_a_later_release (id int REFERENCES accounts_user)")
        replaced = installation.run("restore", "--replace", backup).stdout.split()[-1]
        assert installation.sql(NAMES) == [("Zoë",)]
        assert installation.sql("SELECT to_regclass('play_of_a_later_release')") == [(None,)]
        with ZipFile(replaced) as archive:
            assert b"Later" in archive.read("database.sql")


@pytest.mark.usefixtures("migrated")
def test_while_serving_backup_works_and_restore_and_upgrade_are_refused(installation, backup):
    server = installation.serve("--workers", "1")
    installation.run("backup", "now.zip")
    assert "Stop the server" in installation.refusal("restore", "--replace", backup)
    assert "Stop it first" in installation.refusal("migrate", "sessions", "zero")
    assert "No planned migration" in installation.run("migrate", "--plan").stdout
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
        installation.sql("UPDATE accounts_user SET username = 'Changed'")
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


@pytest.mark.long
@pytest.mark.parametrize("stopping", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_play_is_backed_up_when_the_server_stops_however_often_it_is_told(installation, stopping):
    server = installation.serve("--workers", "1")
    add_account(installation, "Evening")
    os.killpg(server.process.pid, stopping)
    wait_until(lambda: list(installation.data.glob("backups/*at-stop-*")))
    os.killpg(server.process.pid, stopping)
    assert server.process.wait(60) == 0
    [path] = installation.data.glob("backups/at-stop-*")
    assert f"Everything is backed up in {path}" in server.output
    with ZipFile(path) as archive:
        assert b"Evening" in archive.read("database.sql")


@pytest.fixture
def back_up(tmp_path, monkeypatch):
    """Makes a daily backup of these words on this day. Gives the words of all that are kept."""
    data = DataFolder(tmp_path)
    monkeypatch.setitem(backups.KEPT, "daily", 3)

    def back_up(words, day):
        def write(data, path):
            with ZipFile(path, "w") as archive:
                archive.writestr(backups.MANIFEST, json.dumps({"digest": words}))

        clock = SimpleNamespace(now=lambda zone: datetime.fromisoformat(day))
        monkeypatch.setattr(backups, "write", write)
        monkeypatch.setattr(backups, "datetime", clock)
        backups.write_automatic(data, "daily")
        manifests = (zipfile.Path(path, backups.MANIFEST) for path in data.backups.iterdir())
        return sorted(json.loads(each.read_text())["digest"] for each in manifests)

    return back_up


def test_the_newest_backups_stay_whatever_the_clock_said(back_up):
    for words in "abc":
        back_up(words, "2030-01-01")
    assert back_up("d", "2001-01-01") == ["b", "c", "d"]
    assert back_up("e", "2001-01-02") == ["c", "d", "e"]


def test_backups_of_nothing_new_push_out_no_others(back_up):
    back_up("a", "2030-01-01")
    for day in "23456":
        kept = back_up("b", f"2030-01-0{day}")
    assert kept == ["a", "b"]


@pytest.mark.parametrize(("platform", "through"), [("darwin", True), ("linux", False)])
def test_macos_is_told_to_write_commits_through(tmp_path, monkeypatch, platform, through):
    monkeypatch.setattr(cluster, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(cluster.Cluster, "_run", lambda self, *command: command)
    command = cluster.Cluster(DataFolder(tmp_path))._launch()
    assert ("--wal_sync_method=fsync_writethrough" in command) is through


@pytest.mark.parametrize(("days_old", "due"), [(0.9, False), (1.1, True), (-30, True)])
def test_the_daily_backup_is_due_after_a_day(tmp_path, days_old, due):
    data = DataFolder(tmp_path)
    data.backups.mkdir()
    last = data.backups / "daily-2001-01-01-000000.zip"
    last.touch()
    os.utime(last, (0, time.time() - days_old * DAY))
    assert backups.daily_is_due(data) is due
