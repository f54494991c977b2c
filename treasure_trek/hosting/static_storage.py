from collections.abc import Iterable, Iterator

from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]

# Large files that few people fetch, and that would slow a first start.
SELDOM_FETCHED = ("django_htmx/", "admin/js/vendor/xregexp/")


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        yield from super().compress_files(p for p in paths if not p.startswith(SELDOM_FETCHED))
