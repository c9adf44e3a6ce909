"""The frames of the long connection: one small protobuf message, coded here by hand."""

from collections.abc import Iterator
from dataclasses import dataclass, field

CONTROL, DATA = 0, 1
_VARINT, _BYTES = 0, 2
_FIXED_SIZES = {1: 8, 5: 4}
_SEQ_ID, _LOG_ID, _SERVICE, _METHOD, _HEADER, _PAYLOAD = 1, 2, 3, 4, 5, 8

Field = tuple[int, int | bytes]


@dataclass(frozen=True)
class Frame:
    service: int
    method: int
    headers: dict[str, str]
    payload: bytes = b""
    seq_id: int = 0
    log_id: int = 0
    rest: list[Field] = field(default_factory=list)  # An acknowledgement sends these back.

    def encode(self) -> bytes:
        numbers = (self.seq_id, self.log_id, self.service, self.method)
        headers = (_pack([(1, k.encode()), (2, v.encode())]) for k, v in self.headers.items())
        fields: list[Field] = [*zip((_SEQ_ID, _LOG_ID, _SERVICE, _METHOD), numbers, strict=True)]
        fields += [(_HEADER, header) for header in headers]
        return _pack([*fields, (_PAYLOAD, self.payload), *self.rest])

    @classmethod
    def decode(cls, data: bytes) -> "Frame":
        """Raises `ValueError` if it is not a frame."""
        fields = list(_unpack(data))
        numbers = {tag: value for tag, value in fields if isinstance(value, int)}
        blobs = [(tag, value) for tag, value in fields if isinstance(value, bytes)]
        pairs = (dict(_unpack(value)) for tag, value in blobs if tag == _HEADER)
        return cls(
            service=numbers.get(_SERVICE, 0),
            method=numbers.get(_METHOD, CONTROL),
            headers={_text(pair.get(1)): _text(pair.get(2)) for pair in pairs},
            payload=dict(blobs).get(_PAYLOAD, b""),
            seq_id=numbers.get(_SEQ_ID, 0),
            log_id=numbers.get(_LOG_ID, 0),
            rest=[(tag, value) for tag, value in blobs if tag not in (_HEADER, _PAYLOAD)],
        )


def _pack(fields: list[Field]) -> bytes:
    return b"".join(
        _varint(tag << 3 | _VARINT) + _varint(value)
        if isinstance(value, int)
        else _varint(tag << 3 | _BYTES) + _varint(len(value)) + value
        for tag, value in fields
    )


def _unpack(data: bytes) -> Iterator[Field]:
    at = 0
    while at < len(data):
        key, at = _read_varint(data, at)
        tag, kind = key >> 3, key & 7
        if kind in _FIXED_SIZES:
            at += _FIXED_SIZES[kind]
            continue
        value, at = _read_varint(data, at)
        if kind == _VARINT:
            yield tag, value
        elif kind == _BYTES and at + value <= len(data):
            yield tag, data[at : (at := at + value)]
        else:
            raise ValueError("not a protobuf message")


def _varint(number: int) -> bytes:
    low, high = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _varint(high) if high else bytes([low])


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    number = 0
    for count, byte in enumerate(data[at : at + 10]):
        number |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return number, at + count + 1
    raise ValueError("a number has no end")


def _text(value: int | bytes | None) -> str:
    return value.decode() if isinstance(value, bytes) else ""
