"""From an uploaded photograph to a square portrait that holds nothing but its pixels."""

from dataclasses import dataclass, field
from hashlib import blake2b
from io import SEEK_END, BytesIO
from typing import IO, TYPE_CHECKING

from rules.engine.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

FIELD = "picture"
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGABYTES = 25
# A JPEG is decoded straight to a smaller size. The others are decoded whole.
MOST_JPEG_MEGAPIXELS = 64
MOST_MEGAPIXELS = 16
LARGE, SMALL = 512, 144
# Faces are above the middle of an upright picture.
CENTRE = (0.5, 0.25)


@dataclass(frozen=True)
class Picture:
    large: bytes = field(repr=False)
    small: bytes = field(repr=False)

    @property
    def digest(self) -> str:
        return blake2b(self.large, digest_size=16).hexdigest()


def read_picture(file: IO[bytes]) -> Picture:
    # Pillow adds megabytes to every worker, and few of them ever see an upload.
    from PIL import Image, ImageOps

    if file.seek(0, SEEK_END) > MOST_MEGABYTES * 1024 * 1024:
        raise Refusal(f"That file is too large. The most is {MOST_MEGABYTES} MB.", FIELD)
    file.seek(0)
    try:
        image = Image.open(file, formats=FORMATS)
        _check_pixels(image)
        image.draft("RGB", (LARGE, LARGE))
        ImageOps.exif_transpose(image, in_place=True)
        square = ImageOps.fit(image.convert("RGBA"), (LARGE, LARGE), centering=CENTRE)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("That is not a whole JPEG, PNG, WebP or GIF picture.", FIELD) from None
    square.info = {}
    return Picture(_webp(square), _webp(square.resize((SMALL, SMALL))))


def stored_picture(large: bytes, small: bytes) -> Picture:
    """A picture that comes back from an export, which keeps its bytes and so its digest."""
    from PIL import Image

    for data, side in ((large, LARGE), (small, SMALL)):
        try:
            size = Image.open(BytesIO(data), formats=["WEBP"]).size
        except (OSError, Image.DecompressionBombError):
            size = None
        if size != (side, side) or len(data) > 4 * side * side:
            raise Refusal("One of the portraits is damaged.")
    return Picture(large, small)


def _check_pixels(image: "Image") -> None:
    # Pillow calls a phone's JPEG an MPO when it has a depth map or the like inside it.
    most = MOST_JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else MOST_MEGAPIXELS
    if image.width * image.height > most * 1_000_000:
        raise _too_many_pixels()


def _too_many_pixels() -> Refusal:
    return Refusal(
        f"That picture has too many pixels. The most is {MOST_JPEG_MEGAPIXELS} megapixels for a"
        f" JPEG, and {MOST_MEGAPIXELS} for the other kinds.",
        FIELD,
    )


def _webp(image: "Image") -> bytes:
    saved = BytesIO()
    image.save(saved, "WEBP", quality=78)
    return saved.getvalue()
