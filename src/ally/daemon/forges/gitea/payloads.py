"""What Ally reads of Gitea's answers."""

from datetime import datetime

from pydantic import BaseModel, RootModel


class User(BaseModel):
    id: int
    login: str


class Permission(BaseModel):
    permission: str


class Team(BaseModel):
    id: int
    units_map: dict[str, str]


class Repo(BaseModel):
    full_name: str
    owner: User
    default_merge_style: str = "merge"


class Label(BaseModel):
    name: str


class Written(BaseModel):
    id: int
    user: User | None = None
    original_author: str = ""  # Of what was imported, which bears the importer's name.
    body: str = ""
    html_url: str = ""


class Comment(Written):
    created_at: datetime


class Event(Comment):
    """On an issue's timeline. A label's has the body `1` if it was set."""

    type: str
    label: Label | None = None


Timeline = RootModel[list[Event] | None]


class LineComment(Comment):
    path: str
    position: int  # The line in the new file, or else 0.
    original_position: int
    resolver: User | None = None


class Review(Written):
    state: str
    dismissed: bool = False
    commit_id: str = ""
    comments_count: int
    submitted_at: datetime


class Issue(Written):
    number: int
    title: str
    labels: list[Label] | None = None
    comments: int = 0
    pull_request: object = None


class End(BaseModel):
    ref: str
    sha: str
    repo: Repo | None = None


class Pull(Issue):
    state: str
    draft: bool = False
    merged: bool
    merged_by: User | None = None
    mergeable: bool
    base: End
    head: End


class Status(BaseModel):
    id: int  # Counted for each commit.
    context: str
    status: str
    description: str = ""
    target_url: str = ""


class Statuses(BaseModel):
    statuses: list[Status] | None = None


class Job(BaseModel):
    """Of Gitea Actions, or else a run of several."""

    id: int
    html_url: str


class Runs(BaseModel):
    workflow_runs: list[Job] | None = None


class Jobs(BaseModel):
    jobs: list[Job] | None = None
