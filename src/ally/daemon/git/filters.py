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
# Some filters read the file that `%f` names, and some run the settings that lie beside it. So it
# names a copy, with nothing of the branch's around it.
_ON_A_COPY = """\
scratch=$(mktemp -d "$(git rev-parse --absolute-git-dir)/ally-XXXXXX") || exit
trap 'rm -r "$scratch"' EXIT
copy="$scratch"/%f
mkdir -p "$(dirname "$copy")" && cat > "$copy" && ({line}
) < "$copy"
"""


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
        folder = shlex.quote(str(self.checkout))
        if not name.endswith(".process"):
            folder = folder.replace("%", "%%")
        if name.endswith(".clean") and "%f" in line:
            line = _ON_A_COPY.format(line=line.replace("%f", '"$copy"'))
        return f"cd {folder} || exit; unset {' '.join(ELSEWHERE)}; {line}"
