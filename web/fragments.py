"""A page as a tree of panels, so that a browser can be sent only those that it lacks."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple, Self

# Where a form's CSRF token and idempotency key go. Users' text is escaped, so cannot fake it.
GUARD = b"<!--guard-->"
_ROOT_ID = re.compile(r'\s*<\w+ (?:[^>]* )?id="([^"]+)"')


class Outline(NamedTuple):
    """One element with an id, or nothing at all, with a gap for each panel inside it."""

    # Encoded once, as they are sent many times.
    parts: Sequence[bytes]
    id: str
    digest: str
    has_form: bool

    @classmethod
    def of(cls, parts: Sequence[str]) -> Self:
        root = _ROOT_ID.match(parts[0])
        if root is None and (len(parts) > 1 or parts[0].strip()):
            raise ValueError(f"A panel must be one element with an id, not {parts[0][:80]!r}")
        encoded = [part.encode() for part in parts]
        whole = b"\0".join(encoded)
        return cls(encoded, root[1] if root else "", digest(whole), GUARD in whole)


class Fragment:
    """An outline, with the panels that fill its gaps."""

    def __init__(self, outline: Outline, panels: Sequence["Fragment"] = ()) -> None:
        self.outline, self.panels = outline, panels
        # A panel that appears has no element to replace, so its parent must change.
        ids = [panel.outline.id for panel in panels]
        self.version = digest(" ".join([outline.digest, *ids]).encode()) if ids else outline.digest
        self.versions: list[str] = [self.version] if outline.id else []
        self.parts: list[bytes] = [outline.parts[0]]
        self.has_form: bool = outline.has_form
        for panel, after in zip(panels, outline.parts[1:], strict=True):
            self.versions += panel.versions
            self.parts += (*panel.parts, after)
            self.has_form |= panel.has_form

    @property
    def html(self) -> bytes:
        return b"".join(self.parts)

    def lacking(self, shown: Collection[str]) -> Iterator["Fragment"]:
        """The outermost fragments whose versions are not among those shown."""
        if self.outline.id and self.version not in shown:
            yield self
        else:
            for panel in self.panels:
                yield from panel.lacking(shown)


def digest(data: bytes) -> str:
    return urlsafe_b64encode(blake2b(data, digest_size=6).digest()).decode()
