import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

from treasure_trek.hosting.data_folder import DataFolder


def collect(data: DataFolder) -> None:
    """Run collectstatic, whose compression takes seconds, only if a source has changed."""
    stamp = data.static.with_name("static.digest")
    digest = _digest_of_sources()
    with data.lock("static"):
        if not (data.static.exists() and stamp.exists() and stamp.read_text() == digest):
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(digest)


def _digest_of_sources() -> str:
    digest = hashlib.sha256(repr(settings.STORAGES).encode())
    sources = {
        name: storage.path(name) for finder in get_finders() for name, storage in finder.list([])
    }
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
