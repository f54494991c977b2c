"""The one folder that holds everything an installation keeps."""

import fcntl
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Self

from treasure_trek.hosting.errors import HostingError

# Postgres stops when it has no room for its log's next 16 MB file. This leaves it two.
LEAST_FREE_BYTES = 32 * 1024 * 1024


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def chosen(cls) -> Self:
        """The folder that the environment names, or the usual one. Nothing is made."""
        if named := os.environ.get("TREASURE_TREK_DATA"):
            return cls(Path(named).expanduser().resolve())
        # Postgres refuses to run as root, and no other user can enter root's home.
        if os.geteuid() == 0:
            return cls(Path("/var/lib/treasure-trek"))
        # Imported here, since a server's processes are told the folder.
        import platformdirs

        return cls(platformdirs.user_data_path("treasure-trek").resolve())

    @property
    def static(self) -> Path:
        return self.path / "static"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    def is_full(self) -> bool:
        return shutil.disk_usage(self.path).free < LEAST_FREE_BYTES

    def make(self) -> None:
        try:
            for parent in reversed(self.path.parents):
                if not parent.exists():
                    parent.mkdir(exist_ok=True)
                    parent.chmod(0o755)
            self.path.mkdir(mode=0o700, exist_ok=True)
            self._check_owner()
            TemporaryFile(dir=self.path).close()
            self.secret_key()
        except OSError as error:
            not_a_folder = isinstance(error, FileExistsError)
            raise self.unusable("it is a file" if not_a_folder else error.strerror) from None

    def _check_owner(self) -> None:
        """What root left in another user's folder would stop that user's next start."""
        key = self.path / "secret-key"
        if key.exists() and (owner := key.stat().st_uid) != os.geteuid():
            raise HostingError(
                f"The data folder {self.path} belongs to the user with id {owner}. "
                "Run this as that user."
            )

    def unusable(self, reason: str | None) -> HostingError:
        return HostingError(
            f"Cannot use {self.path} as the data folder: {reason}. "
            "Set TREASURE_TREK_DATA to another."
        )

    def secret_key(self) -> str:
        with self.lock("secret-key"):
            if not (self.path / "secret-key").exists():
                self.keep_secret_key(secrets.token_urlsafe(50))
            return (self.path / "secret-key").read_text().strip()

    def keep_secret_key(self, key: str) -> None:
        with written_whole(self.path / "secret-key") as file:
            file.write(key.encode())

    @contextmanager
    def lock(self, name: str, mode: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
        """A lock between processes, which the system frees however its holder ends."""
        (self.path / "locks").mkdir(mode=0o700, exist_ok=True)
        with (self.path / "locks" / name).open("a") as file:
            fcntl.flock(file, mode)
            yield file

    @contextmanager
    def unserved(self, otherwise: HostingError) -> Iterator[None]:
        """While no server runs on this folder, and none can start."""
        with ExitStack() as held:
            try:
                held.enter_context(self.lock("serving", fcntl.LOCK_EX | fcntl.LOCK_NB))
            except BlockingIOError:
                raise otherwise from None
            yield


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner's eyes, which takes the place of `path` only once it is on disk."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # The new name must be on disk before an older backup goes. Not every file system can say.
    with suppress(OSError):
        _sync_folder(path.parent)


def _sync_folder(path: Path) -> None:
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
        if sys.platform == "darwin":  # Only this empties the drive's own cache.
            fcntl.fcntl(folder, fcntl.F_FULLFSYNC)
    finally:
        os.close(folder)
