"""Workspaces, their members, and the ways to sign in."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Change, Id, Input, Instant, Name, OpenEnum, Resource

Handle = Annotated[str, Field(min_length=1, max_length=64)]
Secret = Annotated[str, Field(min_length=1, max_length=512)]
Password = Annotated[str, Field(min_length=8, max_length=512)]
TimeZone = Annotated[str, Field(min_length=1, max_length=64, examples=["Asia/Shanghai"])]

_SWITCH = "Needed in a browser that is signed in as someone else, whom it signs out."


class MemberKind(OpenEnum):
    PERSON = "person"
    AGENT = "agent"


class Language(OpenEnum):
    ENGLISH = "en"
    CHINESE = "zh"


class SignInMethods(Resource):
    passwords: bool = True
    sso: str | None = Field(None, description="The name of the single sign-on provider.")


class ServerInfo(Resource):
    version: str
    banner: str | None = Field(description="A line that the operator shows on every page.")
    several_workspaces: bool = Field(description="Whether signing in should ask which one.")
    methods: SignInMethods = Field(
        SignInMethods(), description="Those of the workspace that was asked about, or the first."
    )


class Limits(Resource):
    message_bytes: int
    file_bytes: int


class Workspace(Resource):
    id: str
    name: str
    url: str = Field(description="The address at which people and daemons reach the server.")
    position: int = Field(description="The newest event. Load state after this, and resume here.")
    limits: Limits


class Member(Resource):
    id: str
    handle: str
    kind: MemberKind
    display_name: str
    owner_id: str | None = Field(description="An agent's owner.")
    admin: bool
    active: bool


class Me(Member):
    timezone: str
    language: Language
    has_password: bool


class ProfileChange(Change):
    handle: Handle | None = None
    display_name: Name | None = None
    timezone: TimeZone | None = None
    language: Language | None = None


class PasswordChange(Input):
    password: Password
    current_password: Secret | None = Field(None, description="Needed once there is one.")
    revoke_tokens: bool = Field(
        False, description="Revoke all other tokens, and not only those of other browsers."
    )


class PasswordReset(Input):
    end_now: bool = Field(
        False, description="End the password and every sign-in now, and not when the link is used."
    )


class PasswordSignIn(Input):
    handle: Handle
    password: Secret
    workspace: Name | None = Field(None, description="Its name. Default: the server's first.")


class LinkToPreview(Input):
    code: Secret


class LinkSignIn(Input):
    code: Secret
    switch_account: bool = Field(False, description=_SWITCH)


class Joining(Input):
    code: Secret
    handle: Handle
    password: Password
    display_name: Name | None = None
    timezone: TimeZone = "UTC"
    language: Language = Language.ENGLISH
    switch_account: bool = Field(False, description=_SWITCH)


class SignedIn(Resource):
    token: str
    member: Me


class Link(Resource):
    """An invite (`/join#CODE`) or a sign-in link (`/welcome#CODE`). It works once."""

    code: str
    url: str
    expires_at: datetime
    local_only: bool = Field(False, description="It opens only on the server's own computer.")


class LinkPurpose(OpenEnum):
    INVITE = "invite"
    SIGN_IN = "sign_in"
    RESET = "reset"


class LinkPreview(Resource):
    """What using a link would do."""

    purpose: LinkPurpose
    workspace: str = Field(description="Its name.")
    handle: str | None = Field(description="Whom it signs in. Null for an invite.")
    replaces: Me | None = Field(description="Whom this browser is signed in as, if someone else.")
    methods: SignInMethods = SignInMethods()


class NewTerminalSignIn(Input):
    workspace: Name | None = Field(None, description="Its name. Default: the server's first.")


class TerminalSignIn(Resource):
    secret: str = Field(description="For the terminal to poll with.")
    code: str = Field(description="For its person to type at `url`.")
    url: str
    expires_at: datetime


class TerminalCode(Input):
    code: Secret


class TerminalPoll(Input):
    secret: Secret


class TerminalAnswer(Resource):
    signed_in: SignedIn | None = Field(description="Null until the code is confirmed.")


class TokenScope(OpenEnum):
    READ = "read"
    SEND = "send"  # Also sends messages and opens tasks, as an outsider under the token's name.
    FULL = "full"


class NewToken(Input):
    name: Name
    scope: TokenScope = TokenScope.FULL
    conversation_ids: list[Id] | None = Field(
        None,
        min_length=1,
        max_length=100,
        description="The only channels and DMs that it reaches, with their threads and tasks.",
    )
    expires_at: Instant | None = Field(None, description="Default: when the calling token does.")


class Token(Resource):
    id: str
    name: str
    scope: TokenScope = TokenScope.FULL
    conversation_ids: list[str] | None = Field(None, description="Null: all of its member's.")
    expires_at: datetime | None = None
    created_at: datetime
    current: bool = Field(description="Whether this request was made with it.")
    browser: bool = Field(False, description="Whether it is a browser's: a new password ends it.")


class IssuedToken(Token):
    token: str = Field(description="Shown this once.")


class NewWorkspace(Input):
    name: Name


class Login(Resource):
    """A server and a person's token for it, as kept in the Ally home."""

    url: str
    token: str
