"""The protobuf frames of Feishu's long connection."""

import subprocess
import sys
from dataclasses import replace

import pytest

from ally.server.integrations.bridges.feishu.frames import CONTROL, DATA, Frame

# As the official SDK writes it, with `payload_type` and `LogIDNew`, which Ally does not read.
EVENT = bytes.fromhex(
    "08808080808080808080011003180720012a0d0a047479706512056576656e743a046a736f6e42027b7d4a056c6f672d31"
)


def test_an_acknowledgement_sends_back_the_fields_that_ally_does_not_read():
    frame = Frame.decode(EVENT)

    assert (frame.service, frame.method, frame.seq_id) == (7, DATA, 2**63)
    assert frame.headers == {"type": "event"}
    assert frame.payload == b"{}"
    answer = replace(frame, payload=b"ok").encode()
    assert b"json" in answer
    assert b"log-1" in answer
    assert Frame.decode(answer) == replace(frame, payload=b"ok")


def test_a_ping_has_the_required_fields_even_though_they_are_zero():
    assert Frame(0, CONTROL, {}).encode().startswith(bytes.fromhex("0800100018002000"))


@pytest.mark.parametrize("data", [EVENT[:-1], b"\xff" * 20, EVENT.replace(b"event", b"\xffvent")])
def test_what_is_not_a_frame_is_a_value_error(data):
    with pytest.raises(ValueError):  # noqa: PT011
        Frame.decode(data)


def test_a_server_loads_protobuf_only_for_feishu():
    script = "import sys, ally.server.serve; sys.exit('google.protobuf' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
