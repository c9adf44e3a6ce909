"""The protobuf message of the long connection, with the fields of Feishu's that Ally uses."""

from typing import Any

from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessages

_schema = FileDescriptorProto(name="feishu.proto", package="feishu", syntax="proto2")
_schema.message_type.add(
    name="Header",
    field=[
        Field(number=1, name="key", type=Field.TYPE_BYTES),
        Field(number=2, name="value", type=Field.TYPE_BYTES),
    ],
)
_schema.message_type.add(
    name="Frame",
    field=[
        Field(number=1, name="seq_id", type=Field.TYPE_UINT64),
        Field(number=2, name="log_id", type=Field.TYPE_UINT64),
        Field(number=3, name="service", type=Field.TYPE_INT32),
        Field(number=4, name="method", type=Field.TYPE_INT32),
        Field(number=5, name="headers", type_name="Header", label=Field.LABEL_REPEATED),
        Field(number=8, name="payload", type=Field.TYPE_BYTES),
    ],
)
_Frame = GetMessages([_schema])["feishu.Frame"]


def parse(data: bytes) -> Any:
    """Parse a frame, which keeps any other fields. It raises `ValueError` for anything else."""
    try:
        return _Frame.FromString(data)
    except DecodeError as error:
        raise ValueError(str(error)) from error
