"""Finding instruction files, such as `AGENTS.md`, that are symlinks to something hidden.

An engine loads them by itself, with no tool call that Ally could refuse.
"""

import os
from pathlib import Path

from ally.daemon.hosting.file_view import Access, follow_symlinks
from ally.daemon.hosting.policy import INSTRUCTION_FILES, Policy


def unsafe_symlinks(policy: Policy, folder: Path) -> list[Path]:
    """The symlinks in a folder that would give the model a file which its commands cannot read.

    A symlink to the owner's own Markdown is allowed, unless the run is a guest's.
    """
    rules = (folder / ".claude" / "rules").glob("**/*.md")
    files = [*(folder / name for name in INSTRUCTION_FILES), *rules]
    targets = {each: follow_symlinks(each) for each in files if os.path.lexists(each)}
    return [
        each for each, target in targets.items() if target != each and _is_unsafe(policy, target)
    ]


def unsafe_symlinks_at_top(policy: Policy) -> list[Path]:
    """The unsafe symlinks that an engine loads at its start, before it reads any file."""
    return unsafe_symlinks_down_to(policy, policy.workdir.folder)


def unsafe_symlinks_down_to(policy: Policy, path: Path) -> list[Path]:
    """The unsafe symlinks that an engine loads when it reads this path."""
    levels = [each for each in (path, *path.parents) if each.is_relative_to(policy.workdir.top)]
    return [symlink for each in levels for symlink in unsafe_symlinks(policy, each)]


def _is_unsafe(policy: Policy, target: Path | None) -> bool:
    if target is None:
        return True
    out_of_sight = policy.sandboxed and policy.engine.access(target) is Access.HIDDEN
    owners_words = target.suffix == ".md" and not policy.rights.guest
    return policy.commands.access(target) < Access.READ and not (out_of_sight or owners_words)
