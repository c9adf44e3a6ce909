"""The three real engines behind one face, and scripts that any of them can follow.

model.fallback = Scripts({"tidy up": [[shell("ls")], [say("Done.")]]})
"""

import re
import struct
import subprocess
import zlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from tests.kit.claude import claude_environment, pinned_claude
from tests.kit.codex import codex_environment, pinned_codex, until_released
from tests.kit.codex_scripts import speaker
from tests.kit.model import call, say
from tests.kit.opencode import opencode_environment, pinned_opencode


@dataclass(frozen=True)
class RealEngine:
    """`other_model` is not its usual one. The model's API knows that one as `other_model_id`."""

    name: str
    environment: Callable
    other_model: str
    other_model_id: str

    def wait_for_subagent(self):
        """The replies that follow a `delegate`. Only Codex has to be told to wait."""
        return [[call("wait_agent", "collaboration")]] if self.name == "codex" else []


CODEX = RealEngine("codex", codex_environment, "gpt-5.5", "gpt-5.5")
OPENCODE = RealEngine("opencode", opencode_environment, "scripted/other", "other")
CLAUDE = RealEngine("claude", claude_environment, "sonnet", "claude-sonnet-5-5")


class Scripts:
    """A `fallback` with the replies to each prompt, so that sessions can run side by side.

    A subagent's are found by its prompt too. For Codex, that must be its name.
    """

    def __init__(self, scripts):
        self._scripts = {prompt: deque(replies) for prompt, replies in scripts.items()}
        self.requests = {prompt: [] for prompt in scripts}

    def __call__(self, request):
        prompt = self._prompt_of(request)
        self.requests[prompt].append(request)
        return self._scripts[prompt].popleft() if self._scripts[prompt] else [say("ok")]

    def _prompt_of(self, request):
        if "x-codex-parent-thread-id" in request.headers:
            return speaker(request)
        known = re.compile("|".join(map(re.escape, self._scripts)))
        return known.findall("\n".join(request.texts("user")))[-1]


def one_pixel_png():
    def chunk(kind, content):
        checksum = struct.pack(">I", zlib.crc32(kind + content))
        return struct.pack(">I", len(content)) + kind + content + checksum

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    pixel = chunk(b"IDAT", zlib.compress(b"\0\xff\0\0"))
    return b"\x89PNG\r\n\x1a\n" + header + pixel + chunk(b"IEND", b"")


def at_the_desk(engine, environment, folder, prompt, session=None):
    """Give an engine one prompt from a shell in `folder`, as its owner would."""
    if engine is CODEX:
        if session:
            until_released(folder)
        command = [pinned_codex(), "exec", "--skip-git-repo-check"]
        command += ["resume", session, "-"] if session else []
    elif engine is OPENCODE:
        command = [pinned_opencode(), "run", *(["--session", session] if session else [])]
    else:
        command = [pinned_claude(), "--cli", "-p", *(["--resume", session] if session else [])]
    folder.mkdir(parents=True, exist_ok=True)
    options = {"input": prompt, "capture_output": True, "text": True, "timeout": 90}
    ended = subprocess.run(command, env={**environment, "PWD": str(folder)}, cwd=folder, **options)
    assert ended.returncode == 0, ended.stderr
