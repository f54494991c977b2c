"""Runs a command with DATABASE_URL set, on a throwaway Postgres unless it names one already."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from treasure_trek.hosting.cluster import Cluster
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.environment import outside_database_url
from treasure_trek.hosting.errors import exiting_in_one_line


def run(command):
    if outside_database_url():
        return subprocess.call(command)
    with TemporaryDirectory(prefix="trek-", dir="/tmp") as folder:
        cluster = Cluster(DataFolder(Path(folder).resolve()), "--fsync=off")
        with cluster.shared():
            # Where Postgres had to be fetched, the tests' own clusters find it here.
            path = f"{os.environ['PATH']}{os.pathsep}{cluster.programs.folder}"
            return subprocess.call(
                command, env=os.environ | {"DATABASE_URL": cluster.url, "PATH": path}
            )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with exiting_in_one_line():
        sys.exit(run(sys.argv[1:]))
