"""Errands about a project's forge."""

from typing import Literal

from ally.protocol.base import Input, Url
from ally.protocol.errands import Request
from ally.protocol.forge_actions import ForgeChange, ProjectForge
from ally.protocol.forge_items import FoundIssue, FoundPull
from ally.protocol.forges import ForgeStatus


class ReviseForge(Request[ProjectForge]):
    """Make a change, which may be empty, and try the login."""

    type: Literal["revise_forge"] = "revise_forge"
    change: ForgeChange = ForgeChange()


class ReadItem(Input):
    status: ForgeStatus
    item: FoundPull | FoundIssue


class ReadFromForge(Request[ReadItem]):
    """Read an issue or a pull request of the project's repository."""

    type: Literal["read_from_forge"] = "read_from_forge"
    url: Url
