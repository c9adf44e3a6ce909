"""What is never pushed unasked or by a maintainer, whatever the owner has allowed."""

import re
from pathlib import PurePosixPath

from ally.daemon.errands.interface import ErrandRefused
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import name_some
from ally.daemon.git.merges import merge_trees
from ally.daemon.projects.settings import SETTINGS_FILE

# What a forge or a CI service runs, often with the repository's secrets.
_CI = re.compile(
    r"\.(github|gitea|forgejo)/(workflows|actions)/"
    r"|\.(ci|circleci|buildkite|woodpecker|gitlab|semaphore|teamcity|tekton|azure-pipelines)/"
    r"|(.*/)?(action\.ya?ml|Jenkinsfile[^/]*)$"
    r"|\.?(gitlab-ci|drone|woodpecker|travis|cirrus|appveyor|readthedocs|pre-commit-config"
    r"|(azure|bitbucket)-pipelines|cloudbuild|buildspec|codemagic|bitrise)[^/]*\.(ya?ml|star|jsonnet)$"
    r"|\.(github|gitea|forgejo|ci)$",
    re.IGNORECASE,
)


def is_ci_configuration(path: str) -> bool:
    return _CI.match(path) is not None


async def check_safe_unasked(base: BaseBranch, head: str, theirs: str) -> None:
    """Refuse a push that needs its owner's eyes. `theirs` is the remote branch's head, if any."""
    if (changed := await _changes_sent(base, head, theirs)) is None:
        raise ErrandRefused(
            "unpushed_base",
            f"It has commits of your {base.name} that you have not pushed, so it was not pushed "
            "unasked. Push it yourself if they may go.",
        )
    if files := sorted(filter(is_ci_configuration, changed)):
        raise ErrandRefused(
            "ci_changed",
            f"It changes CI's configuration, so it was not pushed unasked: {name_some(files)}. "
            "Read that change, and push it yourself.",
        )


async def check_safe_for_maintainers(base: BaseBranch, head: str, theirs: str) -> None:
    """Refuse the same, and a change to `ally.toml`, also one that the task's diff leaves out."""
    if (changed := await _changes_sent(base, head, theirs)) is None:
        why = f"has commits of their {base.name} that they have not pushed"
    elif files := [each for each in changed if is_ci_configuration(each) or _is_settings(each)]:
        why = f"changes {name_some(sorted(files))}"
    else:
        return
    raise ErrandRefused("owner_pushes", f"Only the project's owner can push this, since it {why}.")


def _is_settings(path: str) -> bool:
    return PurePosixPath(path).name.lower() == SETTINGS_FILE


async def _changes_sent(base: BaseBranch, head: str, theirs: str) -> list[str] | None:
    """The paths that a push would change. None if it would publish commits of the base."""
    git = base.git
    published = [each for each in (theirs, await git.find(base.remote_ref)) if each]
    own = await git.output_or_empty("merge-base", head, base.ref)
    if not published or (own and not any([await git.contains(each, own) for each in published])):
        return None
    first, *other = [await git("merge-base", head, each) for each in published]
    expected = (await merge_trees(git, first, other[0])).result if other else first
    return await git.changed(expected, head)
