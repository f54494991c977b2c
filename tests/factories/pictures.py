from io import BytesIO

from PIL import Image


def picture_file(size=(800, 600), kind="JPEG", top="red", bottom="blue", mode="RGB", **saving):
    """A picture whose upper and lower halves differ."""
    image = Image.new(mode, size, bottom)
    image.paste(top, (0, 0, size[0], size[1] // 2))
    file = BytesIO()
    image.save(file, kind, **saving)
    file.name = f"picture.{kind.lower()}"
    file.seek(0)
    return file
