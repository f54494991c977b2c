"""Finding Postgres's programs on this machine, or fetching them from conda-forge."""

import asyncio
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError

OLDEST_MAJOR = 14
FETCHED_MAJOR = 17
SERVER = ("postgres", "initdb", "pg_isready", "pg_dump", "psql")
CLIENT = ("pg_dump", "psql")
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


@dataclass(frozen=True, order=True)
class Programs:
    major: int
    folder: Path

    def __getitem__(self, name: str) -> str:
        return str(self.folder / name)


def find(data: DataFolder, needed: tuple[str, ...], major: int | None = None) -> Programs:
    """The newest set of programs, or the set of just that major version."""
    with data.lock("programs"):
        found = [each for each in _installed(data, needed) if major in (None, each.major)]
        return max(found) if found else _fetch(data, major or FETCHED_MAJOR)


def _installed(data: DataFolder, needed: tuple[str, ...]) -> list[Programs]:
    folders = {folder for place in USUAL_PLACES for folder in Path("/").glob(place)}
    folders |= {mark.parent / "bin" for mark in data.path.glob("programs/*/complete")}
    if on_path := shutil.which(needed[0]):
        folders.add(Path(on_path).resolve().parent)
    whole = [folder for folder in folders if all((folder / name).exists() for name in needed)]
    found = [Programs(_major(folder / needed[0]), folder) for folder in whole]
    return [programs for programs in found if programs.major >= OLDEST_MAJOR]


def _major(program: Path) -> int:
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    version = re.search(r"\(PostgreSQL\) (\d+)", said)
    return int(version[1]) if version else 0


def _fetch(data: DataFolder, major: int) -> Programs:
    prefix = data.path / "programs" / str(major)
    print(f"Fetching Postgres {major} from conda-forge into {prefix}", file=sys.stderr)
    try:
        asyncio.run(install(f"postgresql {major}.*", prefix))
    except Exception as error:  # Rattler's errors share no narrower base.
        raise HostingError(
            f"Postgres {major} is needed, but is not installed and could not be fetched "
            f"({str(error).strip()}). Install it with your system's package manager."
        ) from None
    (prefix / "complete").touch()
    return Programs(major, prefix / "bin")


async def install(package: str, prefix: Path) -> None:
    # Imported here, since it is large and most machines never need it.
    import rattler

    cache = prefix.with_name("downloads")
    records = await rattler.solve(
        ["conda-forge"],
        [package],
        gateway=rattler.Gateway(cache_dir=cache),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache, show_progress=False)
    shutil.rmtree(cache)
