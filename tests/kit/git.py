"""Git, with none of this machine's configuration."""

import subprocess

import pytest

ENVIRONMENT = {"PATH": "/usr/bin:/bin:/usr/local/bin", "GIT_CONFIG_NOSYSTEM": "1"}


def git(folder, *arguments):
    command = ["git", "-c", "user.name=Lin", "-c", "user.email=lin@example.com", *arguments]
    return subprocess.check_output(command, cwd=folder, env=ENVIRONMENT, text=True).strip()


def commit_all(folder, message="Work"):
    """The folder becomes a repository if it is none."""
    if not (folder / ".git").exists():
        git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", message)


def git_stops(folder, *arguments):
    """Run a command that is to stop at a conflict."""
    with pytest.raises(subprocess.CalledProcessError):
        git(folder, *arguments)
