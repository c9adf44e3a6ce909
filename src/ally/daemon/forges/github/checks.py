"""A commit's check runs and statuses on GitHub."""

from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from ally.daemon.forges.api import Api, Refused
from ally.daemon.forges.found import web_url
from ally.daemon.forges.github import queries
from ally.daemon.forges.github.graphql import GraphQl
from ally.daemon.forges.github.payloads import (
    CheckRun,
    Commit,
    Job,
    Jobs,
    Pull,
    Ref,
    Runs,
    StatusContext,
    Statuses,
)
from ally.daemon.forges.interface import Fault, ForgeFailed
from ally.daemon.forges.logs import MAX_CHARACTERS, Logs
from ally.protocol.forge_items import FoundCheck
from ally.protocol.forges import ForgeCheckState

_STATES = {
    **dict.fromkeys(["success", "neutral", "skipped"], ForgeCheckState.PASSED),
    **dict.fromkeys(["failure", "error", "timed_out", "startup_failure"], ForgeCheckState.FAILED),
    **dict.fromkeys(["cancelled", "stale", "action_required"], ForgeCheckState.CANCELLED),
}


@dataclass(frozen=True)
class _Check:
    id: str
    name: str
    outcome: str | None
    link: str | None
    summary: str | None = None
    job_id: int | None = None  # Only GitHub Actions has logs.

    @property
    def state(self) -> ForgeCheckState:
        return _STATES.get((self.outcome or "").lower(), ForgeCheckState.RUNNING)


class Checks:
    def __init__(self, api: Api, graphql: GraphQl, path: str) -> None:
        self._api = api
        self._graphql = graphql
        self._path = path
        self._logs = Logs(api.clock)

    async def of(self, pull: Pull, hidden: bool, on_bases: dict[str, set[str]]) -> list[FoundCheck]:
        """`on_bases` keeps what fails on each base branch, for the length of one poll."""
        # Just after a push, the newest commit that is listed can still be the one before.
        listed = [each.commit for each in pull.commits.items]
        head = next(
            (c for c in listed if c.oid == pull.head_ref_oid), Commit(oid=pull.head_ref_oid)
        )
        checks, base = [], pull.base_ref_name
        for check in await self._of_commit(head, hidden):
            to_mend = check.state == ForgeCheckState.FAILED and pull.state == "OPEN"
            if to_mend and base not in on_bases:
                on_bases[base] = await self._failing_on(base)
            found = FoundCheck(
                id=check.id,
                name=check.name,
                state=check.state,
                url=web_url(check.link, pull.url),
                log=await self._log(check) if to_mend else "",
                fails_on_base=to_mend and check.name in on_bases[base],
            )
            checks.append(found)
        return checks

    async def _failing_on(self, branch: str) -> set[str]:
        result = await self._graphql.in_repository(queries.BRANCH, ref=f"refs/heads/{branch}")
        ref = result.read(Ref, "repository", "found")
        checks = await self._of_commit(ref.target, result.checks_hidden) if ref else []
        return {check.name for check in checks if check.state == ForgeCheckState.FAILED}

    async def _log(self, check: _Check) -> str:
        read = partial(self._api.log, f"{self._path}/actions/jobs/{check.job_id}/logs")
        log = await self._logs.of(check.id, read) if check.job_id else ""
        return log or (check.summary or "")[:MAX_CHARACTERS]

    async def _of_commit(self, commit: Commit, hidden: bool) -> list[_Check]:
        if hidden:
            return await self._by_rest(commit.oid)
        if not (rollup := commit.status_check_rollup):
            return []
        contexts = await self._graphql.whole(queries.CHECKS, rollup.id, rollup.contexts)
        runs = sorted((c for c in contexts if isinstance(c, CheckRun)), key=lambda c: c.database_id)
        newest = {(run.name, run.check_suite.model_dump_json()): run for run in runs}
        statuses = [each for each in contexts if isinstance(each, StatusContext)]
        return [*map(_of_run, newest.values()), *map(_of_status, statuses)]

    async def _by_rest(self, commit: str) -> list[_Check]:
        """What a fine-grained token is shown: the jobs of GitHub Actions, and statuses."""
        try:
            return [*await self._jobs(commit), *await self._statuses(commit)]
        except Refused as refusal:
            if refusal.status != HTTPStatus.FORBIDDEN:
                raise
            sentence = (
                f"Your token for {self._api.host} cannot read checks. "
                "Let it read Actions and Commit statuses."
            )
            raise ForgeFailed(Fault.REFUSED, sentence) from None

    async def _jobs(self, commit: str) -> list[_Check]:
        path = f"{self._path}/actions/runs"
        pages = await self._api.pages(path, Runs, head_sha=commit, per_page=100)
        runs = sorted((run for page in pages for run in page.workflow_runs), key=lambda r: r.id)
        checks = []
        for run in {(run.workflow_id, run.event): run for run in runs}.values():
            listed = await self._api.pages(f"{path}/{run.id}/jobs", Jobs, per_page=100)
            jobs = [_of_job(job) for page in listed for job in page.jobs]
            itself = _Check(f"workflow-{run.id}", run.name or "", run.conclusion, run.html_url)
            checks += jobs or [itself]
        return checks

    async def _statuses(self, commit: str) -> list[_Check]:
        path = f"{self._path}/commits/{commit}/status"
        return [
            _Check(f"status-{s.id}", s.context, s.state, s.target_url, s.description)
            for page in await self._api.pages(path, Statuses, per_page=100)
            for s in page.statuses
        ]


def _of_run(run: CheckRun) -> _Check:
    app = run.check_suite.app
    return _Check(
        id=f"run-{run.database_id}",
        name=run.name,
        outcome=run.conclusion if run.status == "COMPLETED" else None,
        link=run.details_url,
        summary="\n".join(filter(None, [run.title, run.summary])),
        job_id=run.database_id if app and app.slug == "github-actions" else None,
    )


def _of_status(status: StatusContext) -> _Check:
    run_id = f"{status.id}@{status.created_at}"
    return _Check(run_id, status.context, status.state, status.target_url, status.description)


def _of_job(job: Job) -> _Check:
    return _Check(f"run-{job.id}", job.name or "", job.conclusion, job.html_url, job_id=job.id)
