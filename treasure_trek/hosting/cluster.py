"""The private Postgres: its files are in the data folder, and it opens no TCP port."""

import fcntl
import hashlib
import os
import pwd
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self
from urllib.parse import quote

from treasure_trek.hosting import environment, programs
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError

# The settings import this module, and a worker has no use for psutil.
if TYPE_CHECKING:
    import psutil

SOCKET = ".s.PGSQL.5432"
# Linux allows 107 bytes, and macOS 103.
LONGEST_SOCKET_PATH = 103
PATIENCE_SECONDS = 120
READY, SILENT = 0, 2
OPTIONS = (
    "--listen_addresses=",
    "--log_checkpoints=off",
    # A failed statement, and the detail of its error, can quote what people typed.
    "--log_min_error_statement=panic",
    "--log_error_verbosity=terse",
    # Compiling a query takes longer than running any of ours.
    "--jit=off",
)


# Who Postgres runs as: ourselves, or an unprivileged user when we are root.
@dataclass(frozen=True)
class PostgresUser:
    uid: int
    gid: int

    @classmethod
    def of(cls, cluster_folder: Path) -> Self:
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if cluster_folder.exists() and (owner := cluster_folder.stat()).st_uid != 0:
            return cls(owner.st_uid, owner.st_gid)
        try:
            account = pwd.getpwnam("postgres")
        except KeyError:
            account = pwd.getpwnam("nobody")
        return cls(account.pw_uid, account.pw_gid)

    @property
    def is_another(self) -> bool:
        return self.uid != os.geteuid()

    def start(self, command: list[str], log: IO[bytes] | None = None) -> subprocess.Popen[bytes]:
        """In a session of its own, so that Ctrl-C does not reach it before the app has stopped."""
        return subprocess.Popen(
            command,
            user=self.uid if self.is_another else None,
            group=self.gid if self.is_another else None,
            extra_groups=[] if self.is_another else None,
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=log or subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def can_enter(self, folder: Path) -> bool:
        return self.start(["test", "-x", str(folder)]).wait() == 0

    def make_private(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700)
        except FileExistsError:
            # Whoever can reach the socket is trusted, so the folder must be ours alone.
            if folder.is_symlink() or folder.stat().st_uid not in (self.uid, os.geteuid()):
                raise PermissionError(0, f"{folder} belongs to another user") from None
        os.chown(folder, self.uid, self.gid)
        folder.chmod(0o700)


def database_url(data: DataFolder) -> str:
    return environment.outside_database_url() or Cluster(data).url


@contextmanager
def running_database(data: DataFolder) -> Iterator["Cluster | None"]:
    """The private cluster, running; or None where DATABASE_URL names another Postgres."""
    if environment.outside_database_url():
        yield None
    else:
        with Cluster(data).shared() as cluster:
            yield cluster


class Cluster:
    def __init__(self, data: DataFolder, *options: str) -> None:
        self.data = data
        self.options = options
        self.folder = data.path / "postgres"
        self.files = self.folder / "data"
        self.log = data.path / "postgres.log"

    @property
    def url(self) -> str:
        return f"postgres://postgres@{quote(str(self.socket_folder), safe='')}:5432/postgres"

    @property
    def socket_folder(self) -> Path:
        path = os.fsencode(self.folder / SOCKET)
        # Postgres reads a comma or a quote here as part of a list.
        if len(path) <= LONGEST_SOCKET_PATH and not set(path) & set(b',"'):
            return self.folder
        return Path("/tmp") / f"treasure-trek-{hashlib.sha256(path).hexdigest()[:16]}"

    @cached_property
    def user(self) -> PostgresUser:
        return PostgresUser.of(self.folder)

    @cached_property
    def programs(self) -> programs.Programs:
        """Always of the major version that made the files: no other can read them."""
        version = self.files / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return programs.find(self.data, programs.SERVER, major)

    @contextmanager
    def shared(self) -> Iterator["Cluster"]:
        """Keep the cluster running. The last process to leave stops it."""
        with self.data.lock("cluster-users", fcntl.LOCK_SH) as place:
            try:
                self.start()
                yield self
            finally:
                with self.data.lock("cluster"), suppress(BlockingIOError):
                    fcntl.flock(place, fcntl.LOCK_UN)
                    fcntl.flock(place, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self.stop()

    def start(self) -> None:
        """Make and start the cluster, as far as either is still to do."""
        with self.data.lock("cluster"):
            try:
                self._make_folders()
                if not self.files.exists():
                    self._initialise()
                self._bring_up()
            except OSError as error:
                raise self.data.unusable(error.strerror) from None

    def stop(self) -> None:
        if postmaster := self.postmaster():
            with suppress(ProcessLookupError):
                os.kill(postmaster.pid, signal.SIGINT)
            for _ in _patiently("stop"):
                if not self.postmaster():
                    break
        if self.socket_folder != self.folder:
            with suppress(OSError):
                self.socket_folder.rmdir()

    def postmaster(self) -> "psutil.Process | None":
        """The live server. After a crash, the pid on file may be a zombie's or a stranger's."""
        import psutil

        with suppress(OSError, ValueError, psutil.Error):
            pid = (self.files / "postmaster.pid").read_text().partition("\n")[0]
            process = psutil.Process(int(pid))
            if process.cmdline()[1:3] == ["-D", str(self.files)]:
                return process
        return None

    def has_stopped(self) -> bool:
        return not self.postmaster() and self._ping() == SILENT

    def _make_folders(self) -> None:
        if self.user.is_another:
            self.data.path.chmod(self.data.path.stat().st_mode | 0o011)
            if not self.user.can_enter(self.data.path):
                raise self.data.unusable(
                    "Postgres cannot run as root, and a folder above this one is closed to others"
                )
        self.user.make_private(self.folder)
        self.user.make_private(self.socket_folder)

    def _initialise(self) -> None:
        # Made under another name, so that an interrupted attempt is never taken for a cluster.
        draft = self.folder / f"draft-{os.getpid()}"
        for leftover in self.folder.glob("draft-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--data-checksums"]
        # C.UTF-8 makes searches ignore the case of accented letters too; macOS has only en_US.
        for locale in ("C.UTF-8", "en_US.UTF-8"):
            if self._run("initdb", "-D", str(draft), f"--locale={locale}", *options).wait() == 0:
                draft.rename(self.files)
                return
        raise self._failure()

    def _bring_up(self) -> None:
        launched = None
        for _ in _patiently("start"):
            state = self._ping()
            if state == READY:
                return
            if state != SILENT or self.postmaster() or (launched and launched.poll() is None):
                continue
            # The children of a killed server hold its memory until they notice and leave.
            if launched and "shared memory block" not in self._last_words():
                raise self._failure()
            launched = self._launch()

    def _launch(self) -> subprocess.Popen[bytes]:
        (self.files / "postmaster.pid").unlink(missing_ok=True)
        (self.socket_folder / f"{SOCKET}.lock").unlink(missing_ok=True)
        place = ["-D", str(self.files), "-k", f'"{self.socket_folder}"', "-p", "5432"]
        # On macOS, the usual method leaves a commit in the drive's cache.
        syncing = ["--wal_sync_method=fsync_writethrough"] if sys.platform == "darwin" else []
        return self._run("postgres", *place, *OPTIONS, *syncing, *self.options)

    def _ping(self) -> int:
        return subprocess.run([self.programs["pg_isready"], "-q", "-d", self.url]).returncode

    def _run(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        command = [self.programs[program], *arguments]
        self.log.touch(mode=0o600)
        with self.log.open("ab") as log:
            return self.user.start(command, log)

    def _last_words(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines()[-10:]
        faults = [line for line in lines if any(w in line for w in ("FATAL", "PANIC", "error:"))]
        return (faults or lines or ["it gave no reason"])[-1]

    def _failure(self) -> HostingError:
        return HostingError(f"Postgres did not start: {self._last_words()} (more in {self.log}).")


def _patiently(goal: str) -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(0.05)
    raise HostingError(f"Postgres did not {goal} within {PATIENCE_SECONDS} seconds.")
