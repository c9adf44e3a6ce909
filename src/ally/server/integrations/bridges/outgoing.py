"""Outgoing messages: what a bridge sends, in types that belong to no one service."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from ally.protocol.base import Input, Resource
from ally.protocol.workdirs import CommitId


class ButtonAction(StrEnum):
    ALLOW_ONCE = "allow_once"
    ALLOW_SESSION = "allow_session"
    ALLOW_PROJECT = "allow_project"
    DENY = "deny"
    ANSWER = "answer"
    REPLY = "reply"
    APPROVE = "approve"
    REQUEST_CHANGES = "request_changes"
    SHOW_CHANGES = "show_changes"
    MERGE = "merge"
    RESOLVE = "resolve"
    RUN = "run"
    CONTINUE = "continue"
    DISMISS = "dismiss"


class OnEntry(Input):
    kind: Literal["entry"] = "entry"
    entry_id: str
    deed: ButtonAction  # Cards that are already sent come back with this name.
    option: int | None = Field(None, ge=0)  # The answer, when a button stands for one.
    # A task's branch as the card showed it, so that nothing unseen is approved or merged.
    branch_id: str | None = None
    head: CommitId | None = None
    approve: str | None = Field(None, max_length=128)  # An `Unapproved.fingerprint`.


class Resume(Input):
    kind: Literal["resume"] = "resume"
    person_id: str
    conversation_id: str
    agent_id: str
    number: int


# A button carries one out and back, so it grants nothing: the verb checks whoever clicks.
ButtonPayload = Annotated[OnEntry | Resume, Field(discriminator="kind")]


class Button(Resource):
    label: str
    action: ButtonPayload
    primary: bool = False


class Row(Resource):
    text: str = ""
    buttons: list[Button] = Field([])


class Form(Resource):
    labels: list[str]  # A box to type in for each. A click gives their contents in this order.
    buttons: list[Button]


class Card(Resource):
    """A message with rows and buttons. All its text is shown as it is."""

    kind: Literal["card"] = "card"
    title: str
    rows: list[Row]
    form: Form | None = None
    link_label: str
    url: str
    heads: str = ""  # The commits that its buttons would approve or merge.

    @property
    def words(self) -> str:
        return "\n\n".join(filter(None, [self.title, *(row.text for row in self.rows), self.url]))


class Revision(Resource):
    """An update to the card that was sent for the same inbox entry."""

    kind: Literal["revision"] = "revision"
    card: Card
    retires: bool = False  # It only points to the new card that follows.


class Prose(Resource):
    kind: Literal["prose"] = "prose"
    markdown: str
    # These are shown as they are.
    author: str = ""
    heading: str = ""
    part: str = ""

    @property
    def byline(self) -> str:
        """All that heads it, for a service where the bot has only one name."""
        return f"{' · '.join(filter(None, [self.author, self.heading]))} {self.part}".strip()


class File(Resource):
    kind: Literal["file"] = "file"
    name: str
    digest: str
    image: bool = False
    author: str = ""


class Overflow(Resource):
    """A reply too long for a message, which Ally keeps as a file. It goes out as `Prose`."""

    kind: Literal["overflow"] = "overflow"
    author: str = ""
    heading: str
    digest: str


class Receipt(Resource):
    """A mark on a message, to show that it was taken up."""

    kind: Literal["receipt"] = "receipt"
    words: str  # For where no mark can be made.


Sendable = Card | Revision | Prose | File | Receipt
OutgoingMessage = Annotated[Sendable | Overflow, Field(discriminator="kind")]


def gist(outgoing: OutgoingMessage) -> str:
    match outgoing:
        case Prose():
            return outgoing.markdown
        case Card():
            return outgoing.title
        case Revision():
            return outgoing.card.title
        case File():
            return outgoing.name
        case Overflow():
            return outgoing.heading or outgoing.author
        case Receipt():
            return outgoing.words
