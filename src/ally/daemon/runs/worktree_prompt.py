"""What a run is told of its worktree."""

import json
from collections.abc import Sequence
from pathlib import Path

MOST_NAMED = 100

_WORKTREE = """\
# Your workdir
You work in a git worktree of this task's own, on the branch {name}, which goes into {target}.
Ally commits your changes when your turn ends, so do not commit, merge, push or switch branches
yourself. Give the message as `commit_message` when you ask for review or finish. To bring {target}
in, call `update_branch`. Changes in a submodule, or in a folder with a `.git` of its own, are not
committed."""
_CHECK = """\
Ally runs this check with CI=true when you ask for review or finish, so run it first: {check}"""
_PROJECT = """\
What git does not track is only in the project's own folder, {project}.
You may read there, but change nothing."""
_LEFT_OUT = "These are in your worktree, but no merge will deliver them: {files}"
_CONFLICTS = """\
Ally has merged other work into your files, and these conflict: {files}
Between the markers, your side comes first and the other second. Edit each file so that it keeps
what both meant, and remove every marker. A file with no markers was deleted on one side, or is
binary: decide what it should be. Until no marker is left, your work cannot be merged."""


def describe_worktree(
    name: str, target: str, check: str, left_out: Sequence[str], project: Path | None
) -> str:
    """The instructions on a worktree. A guest's run is not told of the `project`'s folder."""
    parts = [
        _WORKTREE.format(name=name, target=target),
        _LEFT_OUT.format(files=_listed(left_out)) if left_out else "",
        _CHECK.format(check=check) if check else "",
        _PROJECT.format(project=project) if project else "",
    ]
    return "\n".join(filter(None, parts))


def describe_conflicts(conflicts: Sequence[str]) -> str:
    return _CONFLICTS.format(files=_listed(conflicts)) if conflicts else ""


def _listed(names: Sequence[str]) -> str:
    return json.dumps(names[:MOST_NAMED], ensure_ascii=False)
