"""What an owner reads before approving a setting of `ally.toml`."""

from collections.abc import Sequence

from ally.cli.output import quote_lines
from ally.protocol.allowances import ProjectSetting, SettingName
from ally.protocol.base import spelled_out

MEANINGS: dict[str, str] = {
    SettingName.CONFINE: (
        "Runs go without Ally's sandbox, and can read your keys and Ally's data. "
        "Sealed runs and untrusted guests' stay in it."
    ),
    SettingName.NETWORK: "Commands can reach these hosts without asking.",
    SettingName.SANDBOX: "Sealed runs go without a sandbox, and can reach the machine's files.",
    SettingName.INPUTS: "Sealed runs can read these folders.",
    SettingName.TERMINAL: (
        "From now on, your terminal sessions in this project enter its memory, for you alone."
    ),
    SettingName.SETUP: "This runs in each new worktree, with the rights of the agent's commands.",
    SettingName.COPY: "These are copied into each worktree, where agents can read them.",
    SettingName.CHECK: "This checks each task's work, in the sandbox.",
    SettingName.PREVIEW: "This serves a task's preview, from the sandbox.",
    SettingName.TEARDOWN: "This runs in the sandbox before a worktree is removed.",
    SettingName.UNCONFINED: (
        "The sandbox does not work here, so these commands, and the code of agents that they "
        "start, run as you."
    ),
    SettingName.PULL_REQUEST: "This runs as you, with no sandbox, when you push a task's branch.",
    SettingName.FORGE_KIND: "Your login for this kind of forge is sent to the project's forge.",
    SettingName.FORGE_URL: "Your login for the forge is sent to this address.",
    SettingName.FORGE_LABEL: "An issue that someone with write access labels so becomes a task.",
    SettingName.FORGE_READ: "Agents read these accounts on the forge, in untrusted runs.",
    SettingName.FORGE_TRUST: "These accounts direct agents, with all their permissions.",
    SettingName.TRUST_WRITERS: (
        "Everyone with write access on the forge directs agents, with all their permissions."
    ),
    SettingName.OPEN_PULL_REQUESTS: "Finished work is pushed, and gets a pull request, unasked.",
    SettingName.PUSH_FIXES: "Work that passes the check is pushed to its pull request unasked.",
    SettingName.AUTO_MERGE: "A pull request is merged as you, once it is green and approved.",
}


def describe_settings(settings: Sequence[ProjectSetting]) -> str:
    """Each setting's name and meaning, with its values below."""
    lines = []
    for name in dict.fromkeys(each.name for each in settings):
        lines.append(f"{name}: {MEANINGS[name]}")
        lines += [_whole(each.value) for each in settings if each.name is name]
    return "\n".join(lines)


def _whole(value: str) -> str:
    """Quote a setting's value in full, with its number of lines last.

    Blank lines could push its start off the screen.
    """
    shown = quote_lines(spelled_out(value))
    count = shown.count("\n") + 1
    return shown if count == 1 else f"{shown}\n  ({count} lines)"
