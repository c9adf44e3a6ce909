"""The fake GitHub's answers to GraphQL, which run through the published schema."""

import graphql

from tests.kit.github import schemas
from tests.kit.github.state import Pull


class Denial(Exception):
    """An error that GitHub would send too. Any other is a mismatch."""

    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


def connection(items):
    def page(info, first=None, last=None, after=None, **_):
        assert 1 <= (first or last or 0) <= 100, "A list needs `first` or `last`, of at most 100"
        start = max(0, len(items) - last) if last else int(after or 0)
        end = start + (first or last)
        more = {"hasNextPage": end < len(items), "endCursor": str(end)}
        return {"nodes": items[start:end], "pageInfo": more}

    return page


def actor(login):
    kind = "Bot" if login and login.endswith("[bot]") else "User"
    return login and {"__typename": kind, "login": login.removesuffix("[bot]")}


class Graph:
    def __init__(self, server, viewer):
        self._server = server
        self._viewer = viewer

    def answer(self, document, variables, cost):
        root = {
            "viewer": actor(self._viewer),
            "rateLimit": {"cost": cost},
            "repository": self._repository,
            "node": lambda info, **given: self._server.nodes[given["id"]](),
            "enqueuePullRequest": self._enqueue,
        }
        schema = schemas.graphql_schema()
        result = graphql.execute_sync(schema, document, root, variable_values=variables)
        errors = []
        for error in result.errors or []:
            assert isinstance(error.original_error, Denial), error
            errors.append(error.formatted | {"type": error.original_error.kind})
        return {"data": result.data} | ({"errors": errors} if errors else {})

    def _node(self, kind, node_id, build, *arguments):
        """Remember how to build it again, for a query that continues one of its lists."""

        def node():
            return {"__typename": kind, "id": node_id, **build(*arguments)}

        self._server.nodes[node_id] = node
        return node()

    def _repository(self, info, owner, name, **_):
        if not (repo := self._server.repos.get(f"{owner}/{name}")):
            raise Denial("NOT_FOUND", f"Could not resolve to a Repository named {owner}/{name}.")

        def numbered(is_pull):
            def find(info, number):
                found = repo.issues.get(number)
                if not found or isinstance(found, Pull) != is_pull:
                    raise Denial("NOT_FOUND", f"Could not resolve the number {number}.")
                return self._opened(repo, found)

            return find

        def issues(info, labels, states, **paging):
            listed = [
                self._opened(repo, each)
                for each in repo.issues.values()
                if not isinstance(each, Pull) and each.state in states
                if {n.lower() for n in labels} & {n.lower() for n in each.labels}
            ]
            return connection(listed)(info, **paging)

        def ref(info, qualifiedName):
            commit = repo.branches.get(qualifiedName.removeprefix("refs/heads/"))
            return commit and {"target": self._commit(repo, commit)}

        found = {"pullRequest": numbered(True), "issue": numbered(False)}
        return {"id": repo.name, "issues": issues, "ref": ref, **found}

    def _opened(self, repo, issue):
        kind, build = (
            ("PullRequest", self._pull) if isinstance(issue, Pull) else ("Issue", self._issue)
        )
        return self._node(kind, f"{repo.name}#{issue.id}", build, repo, issue)

    def _issue(self, repo, issue, page="issues"):
        url = f"{self._server.front.url}/{repo.name}/{page}/{issue.id}"
        labellings = [
            {"__typename": "LabeledEvent", "actor": actor(login), "label": {"name": label}}
            for login, label in issue.labellings
        ]
        return _written(issue, url) | {
            "number": issue.id,
            "title": issue.title,
            "state": issue.state,
            "comments": connection(
                [_written(c, f"{url}#issuecomment-{c.id}") for c in issue.comments]
            ),
            "timelineItems": connection(labellings),
        }

    def _pull(self, repo, pull):
        common = self._issue(repo, pull, "pull")
        url, mergeable = common["url"], "UNKNOWN"
        if pull.state == "OPEN" and not pull.computing:
            mergeable = "MERGEABLE" if repo.merged_tree(pull) else "CONFLICTING"
        reviews = [self._review(repo, each, url) for each in pull.reviews if self._sees(each)]
        threads = [
            self._node("PullRequestReviewThread", f"{url}/{n}", self._thread, thread, url)
            for n, thread in enumerate(pull.threads)
            if self._sees(thread.comments[0].review)
        ]
        return common | {
            "isDraft": pull.draft,
            "mergeable": mergeable,
            "mergeStateStatus": "BLOCKED" if pull.blocked else "CLEAN",
            "isMergeQueueEnabled": repo.has_merge_queue,
            "isInMergeQueue": pull.queued,
            "mergedBy": actor(pull.merged_by),
            "baseRefName": pull.base,
            "headRefOid": pull.head,
            "headRef": {"name": pull.branch} if pull.branch in pull.source.branches else None,
            "headRepository": {"nameWithOwner": pull.source.name},
            "repository": {"viewerDefaultMergeMethod": repo.merge_method.upper()},
            "commits": connection([{"commit": self._commit(repo, pull.head)}]),
            "reviews": connection(reviews),
            "reviewThreads": connection(threads),
        }

    def _sees(self, review):
        return review.state != "PENDING" or review.author == self._viewer

    def _review(self, repo, review, url):
        return _written(review, f"{url}#pullrequestreview-{review.id}") | {
            "state": review.state,
            "submittedAt": None if review.state == "PENDING" else review.at,
            "authorCanPushToRepository": review.author in repo.writers,
            "commit": {"oid": review.commit},
        }

    def _thread(self, thread, url):
        comments = [
            _written(each, f"{url}#discussion_r{each.id}")
            | {
                "state": "PENDING" if each.review.state == "PENDING" else "SUBMITTED",
                "pullRequestReview": {"fullDatabaseId": str(each.review.id)},
            }
            for each in thread.comments
            if self._sees(each.review)
        ]
        return {
            "isResolved": thread.resolved,
            "path": thread.path,
            "line": None if thread.outdated else thread.line,
            "originalLine": thread.line,
            "comments": connection(comments),
        }

    def _commit(self, repo, commit):
        def contexts():
            return {"contexts": connection([_context(each) for each in repo.checks[commit]])}

        def rollup(info):
            if self._server.fine_grained:
                raise Denial("FORBIDDEN", "Resource not accessible by personal access token")
            if commit not in repo.checks:
                return None
            return self._node("StatusCheckRollup", f"{repo.name}@{commit}", contexts)

        return {"__typename": "Commit", "oid": commit, "statusCheckRollup": rollup}

    def _enqueue(self, info, **given):
        name, _, number = given["input"]["pullRequestId"].partition("#")
        pull = self._server.repos[name].issues[int(number)]
        if given["input"]["expectedHeadOid"] != pull.head:
            raise Denial("UNPROCESSABLE", "The head of the pull request has changed")
        pull.queued = True
        return {}


def _written(written, url):
    return {
        "fullDatabaseId": str(written.id),
        "author": actor(written.author),
        "body": written.text,
        "url": url,
        "createdAt": written.at,
    }


def _context(check):
    if not check.app:
        return {
            "__typename": "StatusContext",
            "id": f"SC_{check.id}",
            "context": check.name,
            "state": (check.outcome or "pending").upper(),
            "description": check.summary,
            "targetUrl": check.url,
            "createdAt": check.at,
        }
    run = {"event": "pull_request", "workflow": {"name": check.workflow}}
    return {
        "__typename": "CheckRun",
        "databaseId": check.id,
        "name": check.name,
        "status": "COMPLETED" if check.outcome else "IN_PROGRESS",
        "conclusion": check.outcome and check.outcome.upper(),
        "summary": check.summary,
        "detailsUrl": check.url,
        "checkSuite": {
            "app": {"slug": check.app},
            "workflowRun": run if check.app == "github-actions" else None,
        },
    }
