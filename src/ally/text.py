"""Turning bytes into text: by their BOM, or else in the encoding that is named.

Nothing is guessed, since detectors garble short files. Encodings are named by their WHATWG labels.
"""

import webencodings


class NotText(ValueError):
    """Bytes cannot be read without loss. The message names the line and the cause."""


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Decode bytes that are only shown. Those that do not fit become U+FFFD."""
    return _decode(data, encoding, "replace")[0]


def decode_exactly(data: bytes, encoding: str = "utf-8") -> str:
    """Decode bytes that are acted on or written back, or raise `NotText`.

    A NUL is refused too: it cannot be stored, and UTF-16 with no BOM would pass for UTF-8.
    """
    try:
        text = _decode(data, encoding, "strict")[0]
    except UnicodeDecodeError as error:
        before = data[: len(data) - len(error.object) + error.start]  # The error omits the BOM.
        line, name = decode(before, encoding).count("\n") + 1, encoding_of(data, encoding).upper()
        raise NotText(f"line {line}: this is not {name}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise NotText(f"line {line}: this has a NUL character to remove, or is UTF-16 with no BOM")
    return text


def encoding_of(start: bytes, encoding: str = "utf-8") -> str:
    """The name of the encoding that bytes with this start are read in: their BOM's, if any.

    An unknown label raises `LookupError`.
    """
    return _decode(start[:3], encoding, "replace")[1].name


def _decode(data: bytes, encoding: str, errors: str) -> tuple[str, webencodings.Encoding]:
    # The standard decodes GBK as its superset, and webencodings as Python's narrower codec.
    is_gbk = webencodings.lookup(encoding) is webencodings.lookup("gbk")
    return webencodings.decode(data, "gb18030" if is_gbk else encoding, errors)
