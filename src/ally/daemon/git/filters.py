"""A git for files outside the owner's checkout, whose filters still start inside that.

A filter may be a script of the project's, or load one. Among a task's files that would be the
agent's code, and the daemon's git is in no sandbox.
"""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from ally.daemon.git.command import ELSEWHERE, Git, GitResult

_LISTING = ("config", "-z", "--get-regexp", r"^filter\..*\.(clean|smudge|process)$")
# Git LFS, git-annex and transcrypt look at a file by its name, and run nothing that lies beside it.
_STAYING = re.compile(r"filter\.(lfs|annex|crypt(-.*)?)\.\w+")


@dataclass(frozen=True, kw_only=True)
class GitElsewhere(Git):
    checkout: Path
    _options: dict[str, list[str]] = field(default_factory=dict, compare=False)  # Read once.

    async def run(self, *arguments: str, given: str = "") -> GitResult:
        if "filters" not in self._options:
            listed = (await super().run(*_LISTING)).output.split("\0")[:-1]
            lines = {name: line for name, _, line in (each.partition("\n") for each in listed)}
            moving = [name for name in lines if lines[name] and not _STAYING.fullmatch(name)]
            moved = [f"{name}={self._moved(name, lines[name])}" for name in moving]
            self._options["filters"] = [word for each in moved for word in ("-c", each)]
        return await super().run(*self._options["filters"], *arguments, given=given)

    def _moved(self, name: str, line: str) -> str:
        def quoted(folder: Path) -> str:
            word = shlex.quote(str(folder))
            return word if name.endswith(".process") else word.replace("%", "%%")

        if name.endswith(".clean"):  # Some read the file that `%f` names, and not their input.
            line = line.replace("%f", f"{quoted(self.folder)}/%f")
        return f"cd {quoted(self.checkout)} || exit; unset {' '.join(ELSEWHERE)}; {line}"
