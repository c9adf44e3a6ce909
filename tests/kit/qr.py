"""Reading a QR code as a phone's camera does, with ZXing."""

import io
import re

import zxingcpp
from PIL import Image

# The light halves of each character, top and bottom, as light text on a dark ground shows them.
_HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


def scan_picture(png):
    return _scan(Image.open(io.BytesIO(png)))


def scan_terminal(output):
    lines = re.findall(r"[ ▀▄█]{21,}", output)
    rows = [bytes(_HALVES[each][half] for each in line) for line in lines for half in (0, 1)]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(rows))
    return _scan(image.resize((image.width * 4, image.height * 4), Image.Resampling.NEAREST))


def _scan(image):
    """Not all cameras read a code whose colours are swapped, so this does not try.

    It looks for no other kind of code: a row of a QR code can happen to be a valid bar code.
    """
    [code] = zxingcpp.read_barcodes(
        image.convert("L"), formats=zxingcpp.BarcodeFormat.QRCode, try_invert=False
    )
    return code.text
