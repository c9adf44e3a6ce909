"""What counts as a picture, by its content. SVG does not, because it can carry script."""

import re

_MARKS = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}


def picture_type(head: bytes) -> str | None:
    return next((kind for kind, mark in _MARKS.items() if mark.match(head)), None)
