"""Errands about what a project is allowed, its agents' extensions, and its previews."""

from typing import Literal

from pydantic import Field

from ally.protocol.allowances import Allowed
from ally.protocol.base import Empty, Id, Input
from ally.protocol.errands import Request
from ally.protocol.extensions import ExtensionNames
from ally.protocol.workdirs import Unapproved


class ListAllowed(Request[Allowed]):
    type: Literal["list_allowed"] = "list_allowed"


class WithdrawAllowance(Request[Empty]):
    type: Literal["withdraw_allowance"] = "withdraw_allowance"
    allowance_id: Id


class ListExtensions(Request[ExtensionNames]):
    type: Literal["list_extensions"] = "list_extensions"
    agent_id: Id


class PreviewBegun(Input):
    unapproved: Unapproved | None = Field(None, description="If set, nothing was started.")


class StartPreview(Request[PreviewBegun]):
    """Start the workdir's dev server. `PreviewsFound` tells how it goes from there."""

    type: Literal["start_preview"] = "start_preview"
    preview_id: Id
    idle_seconds: float
    most_seconds: float
    approve: str | None = Field(None, description="An `Unapproved.fingerprint`.")
