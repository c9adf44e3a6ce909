"""Hiding secrets in an engine's output, and limiting its size, before it leaves the machine."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar
from urllib.parse import quote

from pydantic import BaseModel

from ally.protocol.reviews import Finding, Review
from ally.protocol.runs import FileChange, Step, StepKind, StepState
from ally.text import decode

HIDDEN = "[hidden]"
MAX_TEXT = 32_000
MAX_DIFFS = 200_000
MAX_CHANGES = 500
MAX_NAME = 200
MAX_FINDINGS = 200
MAX_STEPS_BYTES = 8 * 2**20
TAIL_BYTES = 2000

_SECRET_NAME = re.compile(r"_(KEY|TOKEN|SECRET|PASSWORD)$")
# A shorter value is a placeholder or a switch, and hiding it would garble ordinary words.
_SHORTEST_SECRET = 12
_SHORTEST_LINE = 40

Model = TypeVar("Model", bound=BaseModel)


def secrets_in(environment: Mapping[str, str]) -> list[str]:
    """The values of the variables that are named like secrets.

    An engine's shell sees the model's key, and the server must not.
    """
    return [
        value
        for name, value in environment.items()
        if _SECRET_NAME.search(name) and len(value) >= _SHORTEST_SECRET
    ]


def spellings_of(secrets: Iterable[str]) -> list[str]:
    """Secrets as programs commonly print them: plain, in JSON, in an address, and in Base64.

    Each long line of one counts too, since a key's lines may be printed apart.
    """
    spellings = set[str]()
    for secret in map(str.strip, secrets):
        in_base64 = b64encode(secret.encode()).decode()
        spellings |= {secret, json.dumps(secret)[1:-1], quote(secret, safe=""), in_base64}
        spellings |= {line for line in secret.splitlines() if len(line) >= _SHORTEST_LINE}
    return sorted(spellings)


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def adding(self, secrets: Iterable[str]) -> "Redactor":
        return Redactor([*self._secrets, *secrets])

    def text(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text

    def finds(self, content: bytes) -> bool:
        """Whether a file holds a secret. Hiding it there could break the file."""
        return any(os.fsencode(secret) in content for secret in self._secrets)

    def unfinished(self, text: str) -> str:
        """Hide secrets in text that is still being written.

        An ending that may turn out to begin a secret is held back.
        """
        text = self.text(text)
        begun = (
            length
            for secret in self._secrets
            for length in range(1, len(secret))
            if text.endswith(secret[:length])
        )
        return text[: len(text) - max(begun, default=0)]

    def json(self, document: bytes) -> bytes:
        """Hide secrets in a JSON document. One that is not JSON, or holds none, stays as it is."""
        try:
            given = json.loads(document)
            hidden = self._within(given)
            return document if hidden == given else json.dumps(hidden).encode()
        except (ValueError, RecursionError):
            return document

    def model(self, model: Model) -> Model:
        return model.model_validate(self._within(model.model_dump()))

    def _within(self, value: object) -> object:
        if isinstance(value, dict):
            return {name: self._within(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [self._within(inner) for inner in value]
        return self.text(value) if isinstance(value, str) else value


def clip(text: str, limit: int = MAX_TEXT) -> str:
    """Shorten a text by leaving out its middle.

    The start and the end are where a command says what it does and how that went.
    """
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[{len(text) - 2 * half:,} characters left out]\n{text[-half:]}"


def output_tail(output: bytes, limit: int = TAIL_BYTES) -> str:
    """The last `limit` bytes of a program's output, as text.

    A word that the cut falls in is dropped, since half of a secret could not be hidden later.
    """
    if len(output) > limit:
        output = re.sub(rb"\A\S*", b"", output[-limit - 1 :])
    return decode(output).strip()


def clip_name(name: str) -> str:
    """Shorten a name to one line."""
    line = " ".join(name.split())
    return line if len(line) <= MAX_NAME else f"{line[: MAX_NAME - 1]}…"


def clip_steps(steps: Sequence[Step]) -> list[Step]:
    """Keep the newest steps that fit the size limit, since a result comes last."""
    kept: list[Step] = []
    room = MAX_STEPS_BYTES
    for step in map(clip_step, reversed(steps)):
        room -= len(step.model_dump_json().encode())
        if room < 0:
            note = f"[{len(steps) - len(kept):,} earlier steps left out]"
            kept.append(
                Step(key="left-out", kind=StepKind.ERROR, state=StepState.DONE, output=note)
            )
            break
        kept.append(step)
    return kept[::-1]


def clip_review(review: Review) -> Review:
    findings = [_clip_finding(finding) for finding in review.findings[:MAX_FINDINGS]]
    summary = clip(review.summary)
    if left_out := len(review.findings) - len(findings):
        summary += f"\n[{left_out:,} more findings left out]"
    return Review(verdict=review.verdict, summary=summary, findings=findings)


def _clip_finding(finding: Finding) -> Finding:
    clipped = {
        "title": clip_name(finding.title),
        "body": clip(finding.body, 8000),
        "file": clip(finding.file, 1000),
    }
    return finding.model_copy(update=clipped)


def clip_step(step: Step) -> Step:
    changes = step.changes[:MAX_CHANGES]
    share = MAX_DIFFS // max(len(changes), 1)
    output = clip(step.output)
    if left_out := len(step.changes) - len(changes):
        output += f"\n[{left_out:,} more files left out]"
    clipped = {
        "name": clip(step.name, 200),
        "input": clip(step.input),
        "output": output,
        "changes": [FileChange(path=clip(c.path, 1000), diff=clip(c.diff, share)) for c in changes],
    }
    return step.model_copy(update=clipped)
