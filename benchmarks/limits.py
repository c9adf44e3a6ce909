"""Input at the default limits and far past them: how soon it is refused, and at what memory."""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from benchmarks.measuring import Row, milliseconds
from benchmarks.servers import Ally, installed

MIB = 2**20


def measure(folder: Path) -> Iterator[Row]:
    with installed(folder) as installation:
        ally = Ally(installation)
        options = {"base_url": ally.admin.url, "headers": ally.admin.headers, "trust_env": False}
        with httpx.Client(**options, timeout=120) as http:
            messages = f"/conversations/{ally.general}/messages"

            def post(path: str, mebibytes: int, status: int) -> None:
                """With no declared length, so that the server has to count."""
                pieces = (b" " * MIB for _ in range(mebibytes))
                answer = http.post(
                    path, content=pieces, headers={"Content-Type": "application/json"}
                )
                assert answer.status_code == status, answer.text

            ally.admin.send(ally.general, "x" * 64 * 2**10)
            before = _peak_bytes(ally)
            at_limit = milliseconds(partial(post, "/files?name=a", 50, 200))
            for path in ("/files?name=a", messages):
                post(path, 500, 413)
            grown = (_peak_bytes(ally) - before) / MIB
            yield Row(
                "Growth of peak memory: a 50 MiB file, then 500 MiB as a file and as JSON",
                grown,
                "MiB",
                at_most=10,
            )

            refusal = milliseconds(partial(_declare, ally, "/files?name=a", 500 * MIB))
            yield Row(
                "Refusing a declared 500 MiB, against taking 50",
                refusal,
                "ms",
                at_limit,
                at_most=0.1,
            )


def _declare(ally: Ally, path: str, length: int) -> None:
    address = urlsplit(ally.admin.url)
    with closing(HTTPConnection(address.netloc)) as connection:
        headers = ally.admin.headers | {"Content-Length": str(length)}
        connection.request("POST", address.path + path, headers=headers)
        assert connection.getresponse().status == 413


def _peak_bytes(ally: Ally) -> int:
    status = Path(f"/proc/{ally.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024
