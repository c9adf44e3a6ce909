"""The GraphQL that Ally sends.

A query costs a point for each hundred lists that it could return, however long they are. Only the
threads' comments multiply, so a poll asks for few threads: twenty pull requests cost four points.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    """A list in a node, whose first page comes with the node and whose others come on demand."""

    within: str  # The node's type.
    field: str
    each: str
    first: int = 100
    arguments: str = ""

    def __str__(self) -> str:
        return self._select(f"first: {self.first}", self.field)

    def continued(self) -> str:
        page = self._select("first: 100, after: $after", "page")
        return f"""query($id: ID!, $after: String!) {{
            {_COST} node(id: $id) {{ ... on {self.within} {{ {page} }} }} }}"""

    def _select(self, paging: str, alias: str) -> str:
        return f"""{alias}: {self.field}({paging} {self.arguments}) {{
            pageInfo {{ hasNextPage endCursor }} nodes {{ {self.each} }} }}"""


_COST = "rateLimit { cost }"
_ACTOR = "{ __typename login }"
_WRITTEN = f"fullDatabaseId author {_ACTOR} body url createdAt"

CHECKS = Listing(
    "StatusCheckRollup",
    "contexts",
    """__typename
    ... on StatusContext { id context state description targetUrl createdAt }
    ... on CheckRun { databaseId name status conclusion title summary detailsUrl
        checkSuite { app { slug } workflowRun { event workflow { name } } } }""",
)
REVIEWS = Listing(
    "PullRequest",
    "reviews",
    f"{_WRITTEN} state submittedAt authorCanPushToRepository commit {{ oid }}",
)
PULL_COMMENTS = Listing("PullRequest", "comments", _WRITTEN)
THREAD_COMMENTS = Listing(
    "PullRequestReviewThread",
    "comments",
    f"{_WRITTEN} state pullRequestReview {{ fullDatabaseId }}",
    first=50,
)
THREADS = Listing(
    "PullRequest",
    "reviewThreads",
    f"id isResolved path line originalLine {THREAD_COMMENTS}",
    first=15,
)
ISSUE_COMMENTS = Listing("Issue", "comments", _WRITTEN)
LABELLINGS = Listing(
    "Issue",
    "timelineItems",
    f"... on LabeledEvent {{ actor {_ACTOR} label {{ name }} }}",
    arguments="itemTypes: [LABELED_EVENT]",
)

_COMMIT = f"oid statusCheckRollup {{ id {CHECKS} }}"
_ISSUE = f"id number url title body author {_ACTOR} {ISSUE_COMMENTS} {LABELLINGS}"
_PULL = f"""id number url title body author {_ACTOR} state isDraft mergeable mergedBy {_ACTOR}
    baseRefName headRefOid headRef {{ name }} headRepository {{ nameWithOwner }}
    commits(last: 1) {{ nodes {{ commit {{ {_COMMIT} }} }} }} {REVIEWS} {PULL_COMMENTS} {THREADS}"""


def _in_repository(selection: str, variables: str = "") -> str:
    return f"""query($owner: String!, $name: String! {variables}) {{
        {_COST} repository(owner: $owner, name: $name) {{ {selection} }} }}"""


def pulls(numbers: list[int]) -> str:
    each = " ".join(f"pull{n}: pullRequest(number: {n}) {{ ...Pull }}" for n in numbers)
    return f"{_in_repository(each)} fragment Pull on PullRequest {{ {_PULL} }}"


LOGIN = """query($owner: String!, $name: String!) {
    viewer { login } repository(owner: $owner, name: $name) { id } }"""
BRANCH = _in_repository(
    f"found: ref(qualifiedName: $ref) {{ target {{ ... on Commit {{ {_COMMIT} }} }} }}",
    "$ref: String!",
)
ISSUE = _in_repository(f"found: issue(number: $number) {{ {_ISSUE} }}", "$number: Int!")
LABELLED = _in_repository(
    f"""found: issues(labels: [$label], states: OPEN, first: 50, after: $after) {{
        pageInfo {{ hasNextPage endCursor }} nodes {{ {_ISSUE} }} }}""",
    "$label: String!, $after: String",
)
MERGING = _in_repository(
    """found: pullRequest(number: $number) {
        id mergeStateStatus isMergeQueueEnabled isInMergeQueue
        repository { viewerDefaultMergeMethod } }""",
    "$number: Int!",
)
ENQUEUE = """mutation($id: ID!, $head: GitObjectID!) {
    enqueuePullRequest(input: {pullRequestId: $id, expectedHeadOid: $head}) {
        clientMutationId } }"""
