"""The frames of the long connection, each one protobuf message."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

CONTROL, DATA = 0, 1


@dataclass(frozen=True)
class Frame:
    service: int
    method: int
    headers: dict[str, str]
    payload: bytes = b""
    seq_id: int = 0
    log_id: int = 0
    rest: bytes = b""  # Its other fields, which an acknowledgement sends back.

    def encode(self) -> bytes:
        message = _parse(self.rest)
        message.seq_id, message.log_id = self.seq_id, self.log_id
        message.service, message.method = self.service, self.method
        message.payload = self.payload
        for key, value in self.headers.items():
            message.headers.add(key=key.encode(), value=value.encode())
        return bytes(message.SerializeToString())

    @classmethod
    def decode(cls, data: bytes) -> "Frame":
        """Parse a frame. It raises `ValueError` for anything else."""
        message, rest = _parse(data), _parse(data)
        for field, _ in rest.ListFields():
            rest.ClearField(field.name)
        return cls(
            service=message.service,
            method=message.method,
            headers={each.key.decode(): each.value.decode() for each in message.headers},
            payload=message.payload,
            seq_id=message.seq_id,
            log_id=message.log_id,
            rest=rest.SerializeToString(),
        )


def _parse(data: bytes) -> Any:
    """Parse a message. protobuf is loaded only now, so a server without Feishu never pays."""
    return resolve_name(f"{__package__}.frame_schema:parse")(data)
