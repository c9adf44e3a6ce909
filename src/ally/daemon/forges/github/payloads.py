"""What Ally reads of GitHub's answers."""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

Item = TypeVar("Item")


class Node(BaseModel):
    """A part of a GraphQL answer."""

    model_config = ConfigDict(alias_generator=to_camel)


class PageInfo(Node):
    has_next_page: bool = False
    end_cursor: str | None = None


class Page(Node, Generic[Item]):
    page_info: PageInfo = PageInfo()
    nodes: list[Item | None] | None

    @property
    def items(self) -> list[Item]:
        return [each for each in self.nodes or [] if each is not None]


class Named(Node):
    name: str


class Actor(Node):
    kind: str = Field("User", alias="__typename")
    login: str


class Numbered(Node):
    full_database_id: int


class Comment(Numbered):
    author: Actor | None
    body: str
    url: str
    created_at: datetime


class LineComment(Comment):
    state: str
    pull_request_review: Numbered | None


class Thread(Node):
    id: str
    is_resolved: bool
    path: str
    line: int | None
    original_line: int | None
    comments: Page[LineComment]


class App(Node):
    slug: str


class WorkflowRun(Node):
    event: str
    workflow: Named


class CheckSuite(Node):
    app: App | None
    workflow_run: WorkflowRun | None


class CheckRun(Node):
    kind: Literal["CheckRun"] = Field(alias="__typename")
    database_id: int
    name: str
    conclusion: str | None
    status: str
    title: str | None
    summary: str | None
    details_url: str | None
    check_suite: CheckSuite


class StatusContext(Node):
    kind: Literal["StatusContext"] = Field(alias="__typename")
    id: str
    context: str
    state: str
    description: str | None
    target_url: str | None
    created_at: str


class Rollup(Node):
    id: str
    contexts: Page[CheckRun | StatusContext]


class Commit(Node):
    oid: str
    status_check_rollup: Rollup | None = None


class PullCommit(Node):
    commit: Commit


class Ref(Node):
    target: Commit


class Review(Comment):
    state: str
    submitted_at: datetime | None
    author_can_push_to_repository: bool
    commit: Commit | None


class Repo(Node):
    name_with_owner: str


class Opened(Node):
    id: str
    number: int
    url: str
    title: str
    body: str
    author: Actor | None
    comments: Page[Comment]


class Pull(Opened):
    state: str
    is_draft: bool
    mergeable: str
    merged_by: Actor | None
    base_ref_name: str
    head_ref_oid: str
    head_ref: Named | None
    head_repository: Repo | None
    commits: Page[PullCommit]
    reviews: Page[Review]
    review_threads: Page[Thread]


class Labelling(Node):
    actor: Actor | None
    label: Named


class Issue(Opened):
    timeline_items: Page[Labelling]


class MergeSettings(Node):
    viewer_default_merge_method: str


class Merging(Node):
    id: str
    merge_state_status: str
    is_merge_queue_enabled: bool
    is_in_merge_queue: bool
    repository: MergeSettings


# The rest come by REST.


class Permission(BaseModel):
    permission: str


class PullNumber(BaseModel):
    number: int


class Job(BaseModel):
    id: int
    name: str | None = None
    status: str | None
    conclusion: str | None
    html_url: str | None


class Jobs(BaseModel):
    jobs: list[Job]


class Run(Job):
    workflow_id: int
    event: str


class Runs(BaseModel):
    workflow_runs: list[Run]


class Status(BaseModel):
    id: int
    context: str
    state: str
    description: str | None
    target_url: str | None


class Statuses(BaseModel):
    statuses: list[Status]
