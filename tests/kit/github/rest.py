"""The fake GitHub's REST calls, under `/repos/{owner}/{repo}`. Each gives a status and a body."""

from urllib.parse import urlencode

from tests.kit.github.state import Refusal

ROUTES = {}


def route(method, path):
    return lambda handler: ROUTES.setdefault((method, path), handler)


class Call:
    def __init__(self, server, repo, viewer, url, query, body):
        self.server = server
        self.repo = repo
        self.viewer = viewer
        self.query = query
        self.body = body
        self.headers = {}
        self._url = url

    def page(self, items):
        number, size = int(self.query.get("page", 1)), min(int(self.query.get("per_page", 30)), 100)
        if number * size < len(items):
            query = urlencode(self.query | {"page": number + 1})
            self.headers["link"] = f'<{self._url}?{query}>; rel="next"'
        return items[(number - 1) * size : number * size]

    def issue(self, number):
        if int(number) not in self.repo.issues:
            raise Refusal(404, "Not Found")
        return self.repo.issues[int(number)]

    def require_writer(self):
        if self.viewer not in self.repo.writers:
            raise Refusal(403, "Must have push access to do that.")


@route("GET", "/collaborators/{username}/permission")
def permission(call, username):
    call.require_writer()
    level = "write" if username in call.repo.writers else "read"
    level = "admin" if username == call.repo.holder else level
    return 200, {"permission": level, "role_name": level, "user": {"login": username}}


@route("GET", "/pulls")
def list_pulls(call):
    head = call.query.get("head", "")
    pulls = [
        {"number": pull.id}
        for pull in reversed(call.repo.pulls)
        if call.query.get("state", "open") in ("all", "open" if pull.state == "OPEN" else "closed")
        if call.query.get("base", pull.base) == pull.base
        if ":" not in head or head == f"{pull.source.holder}:{pull.branch}"
    ]
    return 200, call.page(pulls)


@route("POST", "/pulls")
def open_pull(call):
    repo, body = call.repo, call.body
    holder, _, branch = body["head"].rpartition(":")
    source = call.server.repos.get(f"{holder or repo.holder}/{repo.name.partition('/')[2]}")
    pull = repo.open_pull(call.viewer, body["title"], body["body"], source, branch, body["base"])
    return 201, {"number": pull.id}


@route("PUT", "/pulls/{pull_number}/merge")
def merge(call, pull_number):
    call.require_writer()
    pull = call.issue(pull_number)
    if call.body.get("sha", pull.head) != pull.head:
        raise Refusal(409, "Head branch was modified.")
    if call.repo.has_merge_queue or (pull.blocked and call.viewer != call.repo.holder):
        raise Refusal(405, "The base branch's rules forbid this merge.")
    commit = call.repo.merge(call.viewer, pull, call.body.get("merge_method", "merge"))
    return 200, {"sha": commit, "merged": True, "message": "Merged"}


@route("POST", "/issues/{issue_number}/comments")
def comment(call, issue_number):
    written = call.repo.comment(call.viewer, call.issue(issue_number).id, call.body["body"])
    return 201, {"id": written.id}


@route("POST", "/pulls/{pull_number}/comments/{comment_id}/replies")
def reply(call, pull_number, comment_id):
    pull = call.issue(pull_number)
    thread = next((t for t in pull.threads if t.comments[0].id == int(comment_id)), None)
    if not thread:
        raise Refusal(404, "Not Found")
    if any((each.author, each.state) == (call.viewer, "PENDING") for each in pull.reviews):
        raise Refusal(422, "user_id can only have one pending review per pull request")
    review = call.repo.review(call.viewer, pull, "", "COMMENTED")
    thread.comments.append(written := call.repo.line_comment(review, call.body["body"]))
    return 201, {"id": written.id}


@route("GET", "/commits/{ref}/status")
def statuses(call, ref):
    listed = [
        {
            "id": each.id,
            "context": each.name,
            "state": each.outcome or "pending",
            "description": each.summary,
            "target_url": each.url,
        }
        for each in call.repo.checks.get(ref, [])
        if not each.app
    ]
    return 200, {"state": "pending", "statuses": call.page(listed), "total_count": len(listed)}


@route("GET", "/actions/runs")
def runs(call):
    """A workflow's run has the id of its first job."""
    commit, found = call.query["head_sha"], {}
    for job in _jobs(call.repo, commit):
        run = {"id": job.id, "name": job.workflow, "workflow_id": len(found), "event": "push"}
        found.setdefault(job.workflow, run)
    return 200, {"workflow_runs": call.page(list(found.values())), "total_count": len(found)}


@route("GET", "/actions/runs/{run_id}/jobs")
def jobs(call, run_id):
    commit, first = _job(call.repo, run_id)
    latest = {job.name: job for job in _jobs(call.repo, commit) if job.workflow == first.workflow}
    listed = [
        {
            "id": job.id,
            "name": job.name,
            "status": "completed" if job.outcome else "in_progress",
            "conclusion": job.outcome,
            "html_url": job.url,
        }
        for job in latest.values()
    ]
    return 200, {"jobs": call.page(listed), "total_count": len(listed)}


@route("GET", "/actions/jobs/{job_id}/logs")
def log(call, job_id):
    _, job = _job(call.repo, job_id)
    if job.log is None:
        raise Refusal(410, "The log has expired.")
    call.headers["location"] = f"{call.server.storage.url}/logs/{call.repo.name}/{job.id}"
    return 302, None


def job_log(repo, job_id):
    return _job(repo, job_id)[1].log


def _jobs(repo, commit):
    return [each for each in repo.checks.get(commit, []) if each.app == "github-actions"]


def _job(repo, job_id):
    for commit in repo.checks:
        for job in _jobs(repo, commit):
            if job.id == int(job_id):
                return commit, job
    raise Refusal(404, "Not Found")
