"""A map's picture with all that a party has not seen painted out, before it leaves the server."""

from io import BytesIO

from rules.engine.grid import PATCH, corner_of, squares_of
from rules.engine.squares import Squares
from web.fragments import digest

# Compression smears colour by a pixel or two, so the fog overlaps each seen square by this much.
_MARGIN = 2


def version_of(squares: Squares) -> str:
    """Goes in a tile's address, so that a browser fetches it again only when its fog has moved."""
    return digest(repr(squares.patches()).encode())


def fogged(tile: bytes, patch: int, seen: Squares) -> bytes:
    """As a JPEG, which is several times quicker to make than a WebP."""
    from PIL import Image, ImageDraw

    picture = Image.open(BytesIO(tile), formats=["WEBP"]).convert("RGB")
    (left, top), side = corner_of(patch), picture.width // PATCH
    brush = ImageDraw.Draw(picture)
    for x, y in set(squares_of(patch)).difference(seen):
        x, y, size = (x - left) * side - _MARGIN, (y - top) * side - _MARGIN, side + 2 * _MARGIN
        brush.rectangle((x, y, x + size - 1, y + size - 1), "black")
    saved = BytesIO()
    picture.save(saved, "JPEG", quality=80)
    return saved.getvalue()
