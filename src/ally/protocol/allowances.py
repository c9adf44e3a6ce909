"""What a project's runs may do beyond their sandbox. Its machine keeps this."""

from pydantic import Field

from ally.protocol.base import OpenEnum, Output, Resource


class SettingName(OpenEnum):
    """A setting of `ally.toml` that counts only once the owner has approved it."""

    CONFINE = "confine"
    NETWORK = "network.allow"
    SANDBOX = "sandbox"
    INPUTS = "sealed.inputs"
    TERMINAL = "memory.terminal"
    SETUP = "worktrees.setup"
    COPY = "worktrees.copy"
    CHECK = "worktrees.check"
    PREVIEW = "worktrees.preview"
    TEARDOWN = "worktrees.teardown"
    PULL_REQUEST = "worktrees.pull_request"
    FORGE_KIND = "forge.kind"
    FORGE_URL = "forge.url"
    FORGE_LABEL = "forge.label"
    FORGE_READ = "forge.read"
    FORGE_TRUST = "forge.trust"
    TRUST_WRITERS = "forge.trust_writers"
    OPEN_PULL_REQUESTS = "forge.open_pull_requests"
    PUSH_FIXES = "forge.push_fixes"
    AUTO_MERGE = "forge.auto_merge"
    UNCONFINED = "unconfined"  # Not in the file: that its commands run where no sandbox works.


class ProjectSetting(Resource):
    name: SettingName
    value: Output = Field(description="A command, one host or folder of a list, or the value.")


class Allowance(Resource):
    id: str
    value: Output
    from_settings: bool = Field(
        False, description="Whether it comes from `ally.toml`, and is withdrawn by editing that."
    )


class Allowed(Resource):
    hosts: list[Allowance]
    prefixes: list[Allowance] = Field(description="Of commands that may leave the sandbox.")
    approved: list[ProjectSetting] = Field(description="The rest of `ally.toml` that is approved.")
    waiting: list[ProjectSetting] = Field(description="What in `ally.toml` is not approved yet.")
    problem: Output = Field("", description="Why `ally.toml` cannot be read, if it cannot.")


def lines_by_setting(command: str) -> dict[str, list[str]]:
    """Group the lines of a `settings` approval by their first word, which names the setting."""
    groups: dict[str, list[str]] = {}
    for line in command.split("\n"):
        groups.setdefault(line.partition(" ")[0], []).append(line)
    return groups
