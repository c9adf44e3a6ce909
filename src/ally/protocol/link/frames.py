"""The frames that keep the link and describe the machine, and the unions of all frames."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from ally.protocol.base import Id, Input, Output
from ally.protocol.errands.union import AnyRequest
from ally.protocol.link import PROTOCOL_VERSION, Key
from ally.protocol.link.forges import ForgeNews, WatchPulls
from ally.protocol.link.orders import Resolve, Start, Steer, Stop, Warm
from ally.protocol.link.updates import RunUpdate
from ally.protocol.machines import Abilities, Engine
from ally.protocol.previews import PreviewEnd
from ally.protocol.workdirs import CommitId


class FoundEngine(Input):
    engine: Engine
    version: Output = Field(max_length=80)
    logged_in: bool | None
    login_stamp: Key = Field(
        description="Opaque. It changes when the login may have, which resumes paused agents."
    )
    abilities: Abilities = Abilities()


class Hello(Input):
    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL_VERSION
    version: str = Field(max_length=80)
    instance_id: Id = Field(description="New for each daemon process.")
    capacity: int = Field(ge=1, le=1000)
    warms_engines: bool = Field(False, description="Whether it takes `Warm`.")
    engines: list[FoundEngine] = Field(max_length=20)


class EnginesChanged(Input):
    type: Literal["engines"] = "engines"
    engines: list[FoundEngine] = Field(max_length=20)


class FoundProject(Input):
    id: Id
    repository: CommitId | None = Field(description="Its first commit, if it lies in git.")
    writers: int | None = Field(None, ge=1, le=1000, description="If its settings say.")
    has_preview: bool = False
    tip: CommitId | None = Field(None, description="Of its base branch, if it has worktrees.")


class ProjectsFound(Input):
    """This machine's projects. It is sent before `Ready`, and whenever one changes."""

    type: Literal["projects"] = "projects"
    projects: list[FoundProject] = Field(max_length=10_000)


class FoundPreview(Input):
    id: Id
    port: int | None = Field(ge=1, le=65535, description="Its `$PORT`, once it listens there.")
    end: PreviewEnd | None = None
    log: Output = Field("", max_length=32_000)


class PreviewsFound(Input):
    """This daemon's previews. It is sent before `Ready`, and whenever one changes."""

    type: Literal["previews"] = "previews"
    previews: list[FoundPreview] = Field(max_length=100)


class Ready(Input):
    """The outbox has been sent. The server releases any open attempt that is not named here."""

    type: Literal["ready"] = "ready"
    attempt_ids: list[Id] = Field(description="Those running, or with updates not acknowledged.")


class Heartbeat(Input):
    type: Literal["heartbeat"] = "heartbeat"
    attempt_ids: list[Id] = Field(description="As in `Ready`. Their leases are renewed.")


class StreamedText(Input):
    """The text so far of the message being written. It is never stored, and never sent again."""

    type: Literal["text"] = "text"
    attempt_id: Id
    text: Output = Field(max_length=32_000)


class ErrandDone(Input):
    type: Literal["errand_done"] = "errand_done"
    errand_id: Id
    reply: JsonValue = Field(description="Of the request's `reply_type`.")


class ErrandFailed(Input):
    """An errand has failed. The person who asked gets this as a 409."""

    type: Literal["errand_failed"] = "errand_failed"
    errand_id: Id
    code: str = Field(pattern=r"^[a-z_]{1,40}$")
    message: Output


class DigestDue(Input):
    """A project's archive has days that wait for their digest. A repeat is harmless."""

    type: Literal["digest_due"] = "digest_due"
    project_id: Id


class Welcome(Input):
    type: Literal["welcome"] = "welcome"
    heartbeat_seconds: float
    now: datetime = Field(description="The server's time, by which capabilities expire.")
    lease_seconds: float = Field(description="Without a `Renewed` for this long, stop all engines.")
    owner: str = Field("", description="The handle of the machine's owner.")


class Refusal(Input):
    type: Literal["refusal"] = "refusal"
    code: Literal["bad_token", "version_mismatch", "machine_in_use", "bad_frame", "store_away"]
    message: str


class Renewed(Input):
    """Answers each `Ready` and `Heartbeat`."""

    type: Literal["renewed"] = "renewed"


class Ack(Input):
    """Acknowledges a run update, which may now leave the outbox."""

    type: Literal["ack"] = "ack"
    attempt_id: Id
    number: int
    refused: bool = Field(False, description="It came from an attempt that is not the run's own.")


class Errand(Input):
    type: Literal["errand"] = "errand"
    errand_id: Id
    request: AnyRequest
    capability: str = Field("", repr=False)


class KeepPreviews(Input):
    """The previews that may run. It comes before the errand that starts one."""

    type: Literal["keep_previews"] = "keep_previews"
    preview_ids: list[Id]


class OpenPipe(Input):
    """Connect to a running preview's port, and join that to a socket at `PIPES_PATH`."""

    type: Literal["open_pipe"] = "open_pipe"
    preview_id: Id
    pipe_id: str = Field(pattern=r"^\w{1,64}$")


ErrandAnswer = ErrandDone | ErrandFailed
DaemonFrame = (
    Hello
    | EnginesChanged
    | ProjectsFound
    | PreviewsFound
    | Ready
    | Heartbeat
    | StreamedText
    | RunUpdate
    | ErrandAnswer
    | DigestDue
    | ForgeNews
)
PreviewOrder = KeepPreviews | OpenPipe
ServerFrame = (
    Welcome
    | Refusal
    | Renewed
    | Ack
    | Start
    | Stop
    | Resolve
    | Steer
    | Warm
    | Errand
    | PreviewOrder
    | WatchPulls
)

# Each takes megabytes once it is built, and each end of the link needs only one.
daemon_frames: TypeAdapter[DaemonFrame] = TypeAdapter(
    Annotated[DaemonFrame, Field(discriminator="type")], config={"defer_build": True}
)
server_frames: TypeAdapter[ServerFrame] = TypeAdapter(
    Annotated[ServerFrame, Field(discriminator="type")], config={"defer_build": True}
)
