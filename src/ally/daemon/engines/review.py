"""Asking any model for a review in JSON, and reading its answer leniently."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from ally.protocol.reviews import Finding, Review, ReviewVerdict, Severity

MOST_FINDINGS = 100
MOST_TRIES = 200

ANSWER_FORMAT = """\
End with one JSON object, and write nothing after it:
{"verdict": "approve" or "request_changes", "summary": "a few sentences", "findings": [
  {"severity": "critical", "high", "medium" or "low", "title": "one line", "body": "why it matters",
   "file": "a relative path", "first_line": 1, "last_line": 1}]}
Report only faults that the changes bring in. Lines are those of the file after the changes."""

_VERDICTS = {
    "approve": ReviewVerdict.APPROVE,
    "approved": ReviewVerdict.APPROVE,
    "request_changes": ReviewVerdict.REQUEST_CHANGES,
    "changes_requested": ReviewVerdict.REQUEST_CHANGES,
}
_SEVERITIES = {
    **{severity.value: severity for severity in Severity},
    "blocker": Severity.CRITICAL,
    "major": Severity.HIGH,
    "minor": Severity.LOW,
    "nit": Severity.LOW,
}
_OBJECT_START = re.compile(r'\{\s*"(?:verdict|summary|findings)"')


def parse_review(text: str, folder: Path) -> Review:
    """Parse the last JSON review in a model's text. Prose becomes a review with no verdict."""
    found = list(_objects_in(text))
    if not found:
        return Review(verdict=None, summary=text.strip())
    given, around = found[-1]
    listed = given.get("findings")
    findings = listed[:MOST_FINDINGS] if isinstance(listed, list) else []
    return Review(
        verdict=_VERDICTS.get(_word(given.get("verdict"))),
        summary=_text(given.get("summary")) or around,
        findings=[_finding(each, folder) for each in findings],
    )


def _objects_in(text: str) -> Iterator[tuple[Mapping[str, object], str]]:
    """Yield each outermost JSON object that looks like a review, with the prose around it."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for start in islice(_OBJECT_START.finditer(text), MOST_TRIES):
        if start.start() < end:
            continue
        try:
            given, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        yield given, re.sub(r"```(json)?", "", text[: start.start()] + text[end:]).strip()


def _finding(given: object, folder: Path) -> Finding:
    if not isinstance(given, dict):
        return Finding(severity=Severity.MEDIUM, title=str(given))
    body = _text(given.get("body") or given.get("description"))
    first = _line(given.get("first_line") or given.get("line"))
    last = _line(given.get("last_line"))
    return Finding(
        severity=_SEVERITIES.get(_word(given.get("severity")), Severity.MEDIUM),
        title=_text(given.get("title")) or body.partition("\n")[0],
        body=body,
        file=_text(given.get("file") or given.get("path")).removeprefix(f"{folder}/"),
        first_line=first,
        last_line=first and max(first, last or first),
    )


def _text(given: object) -> str:
    return given.strip() if isinstance(given, str) else ""


def _word(given: object) -> str:
    return re.sub(r"[ -]", "_", _text(given).lower())


def _line(given: object) -> int | None:
    return int(str(given)) if re.fullmatch(r"[1-9][0-9]{0,8}", str(given)) else None
