"""Records as models read them: one JSON object to a line."""

import json

# JSON allows these in a string, but a model may read them as the end of a line.
_LINE_BREAKS = {ord(each): f"\\u{ord(each):04x}" for each in "\x85\u2028\u2029"}


def json_line(record: object) -> str:
    """Write a record for a model to read, on one line whatever its text holds."""
    return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)
