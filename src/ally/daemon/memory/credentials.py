"""Detecting and hiding credentials in text, by their shape or by the words before them."""

import re

from ally.daemon.core.redaction import HIDDEN, Redactor
from ally.protocol.runs import Step

# `\b` would not do, since Chinese text touches a key with no space between.
_START = r"(?<![A-Za-z0-9])"
_VALUE = r"[!#-&(-+\--~]"  # Printable ASCII, less quotes and the comma.
_PASSWORD = r"(?:password|passwd|passphrase|密码|口令)"
_KEY = r"(?:secret|token|(?:api|access|private|secret)[ _-]?key|_key|密钥|秘钥|令牌)"
_EQUALS = r"""["'`*]{0,2}[ ]{0,3}[:=：][ ]{0,3}["'`]?"""
_IS = r"""[ ]{0,3}(?:is |是|为)?[:：]?[ ]{0,3}["'`“]?"""
_WITH_DIGIT = rf"(?={_VALUE}{{0,200}}\d)"

# Each hides its group `secret`.
_SHAPES = [
    re.compile(pattern)
    for pattern in (
        r"(?s)(?P<secret>-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*-----|\Z))",
        rf"(?a){_START}(?P<secret>(?:[spr]k[-_]|xox[a-z]-|xapp-|glpat-|hf_|npm_|pypi-)"
        r"(?=[\w-]{0,200}[0-9A-Z])[\w.-]{15,}\w)",
        rf"(?a){_START}(?P<secret>(?:gh[pousr]_|github_pat_|AIza)[\w-]{{20,}})",
        r"(?P<secret>ally_[0-9a-f]{24}_[0-9a-f]{48})",
        rf"{_START}(?P<secret>(?:AKIA|ASIA|LTAI)[0-9A-Za-z]{{12,}})",
        r"(?a)(?<![\w-])(?P<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)",
        r"://[^\s/:@]*:(?P<secret>[^\s/]+)@",
        r"(?:hooks\.slack\.com/services|/bot/v2/hook)/(?P<secret>[A-Za-z0-9/-]{16,})",
        r"(?ai)(?:bearer|authorization: basic) (?P<secret>[\w.~+/=-]{16,})",
        rf"(?i){_PASSWORD}{_EQUALS}(?P<secret>{_VALUE}{{6,}})",
        rf"(?i){_PASSWORD}{_IS}{_WITH_DIGIT}(?P<secret>{_VALUE}{{6,}})",
        rf"(?i){_KEY}(?:{_EQUALS}|{_IS}){_WITH_DIGIT}(?P<secret>{_VALUE}{{12,}})",
        # Long and random: both cases and digits, with no separator. A commit's hash has one case.
        rf"{_START}(?=[a-z0-9]*[A-Z])(?=[A-Z0-9]*[a-z])(?=(?:[A-Za-z]*[0-9]){{3}})"
        r"(?P<secret>[A-Za-z0-9]{32,})",
    )
]


class CredentialRedactor(Redactor):
    """Hides what another redactor does, and whatever looks like a credential."""

    def __init__(self, known: Redactor) -> None:
        super().__init__([])
        self._known = known

    def text(self, text: str) -> str:
        return hide_credentials(self._known.text(text))

    def step(self, step: Step) -> Step:
        """Hide the secrets in a step. Its key stays, though it may look like one."""
        return self.model(step).model_copy(update={"key": step.key})


def hide_credentials(text: str) -> str:
    for shape in _SHAPES:
        text = shape.sub(_hide, text)
    return text


def holds_credential(text: str) -> bool:
    return hide_credentials(text) != text


def _hide(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    return match.string[match.start() : start] + HIDDEN + match.string[end : match.end()]
