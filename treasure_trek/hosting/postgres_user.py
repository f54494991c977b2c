"""Who Postgres runs as: ourselves, or an unprivileged user when we are root."""

import os
import pwd
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self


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
