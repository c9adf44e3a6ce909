"""A commit's statuses on Gitea."""

from functools import partial
from urllib.parse import quote

from ally.daemon.forges.api import Api, Refused
from ally.daemon.forges.found import web_url
from ally.daemon.forges.gitea.paging import whole
from ally.daemon.forges.gitea.payloads import Job, Jobs, Pull, Runs, Status, Statuses
from ally.daemon.forges.logs import Logs
from ally.protocol.forge_items import FoundCheck
from ally.protocol.forges import ForgeCheckState

_STATES = {
    "success": ForgeCheckState.PASSED,
    "skipped": ForgeCheckState.PASSED,
    "failure": ForgeCheckState.FAILED,
    "error": ForgeCheckState.FAILED,
    "warning": ForgeCheckState.CANCELLED,
}


class Checks:
    def __init__(self, api: Api, path: str) -> None:
        self._api = api
        self._path = path
        self._logs = Logs(api.clock)

    async def of(self, pull: Pull, on_bases: dict[str, set[str]]) -> list[FoundCheck]:
        """`on_bases` keeps what fails on each base branch, for the length of one poll."""
        checks, base = [], pull.base.ref
        for status in await self._statuses(pull.head.sha):
            check = FoundCheck(
                id=f"{pull.head.sha}:{status.id}",
                name=status.context,
                state=_state(status),
                url=web_url(status.target_url, self._api.root),
            )
            if check.state == ForgeCheckState.FAILED and pull.state == "open":
                if base not in on_bases:
                    on_bases[base] = await self._failing_on(base)
                log = await self._logs.of(
                    check.id, partial(self._log, pull.head.sha, status.target_url)
                )
                fails_on_base = _job_name(check.name) in on_bases[base]
                more = {"log": log or status.description, "fails_on_base": fails_on_base}
                check = FoundCheck.model_validate(dict(check) | more)
            checks.append(check)
        return checks

    async def _statuses(self, ref: str) -> list[Status]:
        path = f"{self._path}/commits/{quote(ref, safe='')}/status"
        return await whole(self._api, path, lambda page: page.read(Statuses).statuses)

    async def _failing_on(self, branch: str) -> set[str]:
        try:
            statuses = await self._statuses(branch)
        except Refused:
            return set()  # The branch is gone.
        return {_job_name(s.context) for s in statuses if _state(s) == ForgeCheckState.FAILED}

    async def _log(self, commit: str, link: str) -> str:
        """Only Gitea Actions has logs. Its statuses link to a job's page, but lack the job's id."""
        if "/actions/runs/" not in link:
            return ""
        api, path = self._api, f"{self._path}/actions"
        runs = await whole(
            api, f"{path}/runs", lambda page: page.read(Runs).workflow_runs, head_sha=commit
        )
        for run in (each for each in runs if f"{_page_of(each)}/" in link):
            jobs = await whole(api, f"{path}/runs/{run.id}/jobs", lambda page: page.read(Jobs).jobs)
            for job in (each for each in jobs if link.endswith(_page_of(each))):
                return await api.log(f"{path}/jobs/{job.id}/logs")
        return ""


def _page_of(job: Job) -> str:
    return job.html_url.rpartition("/actions")[2]


def _state(status: Status) -> ForgeCheckState:
    if status.description == "Has been cancelled":  # Gitea Actions calls that a failure.
        return ForgeCheckState.CANCELLED
    return _STATES.get(status.status, ForgeCheckState.RUNNING)


def _job_name(context: str) -> str:
    """Gitea Actions adds the event, which differs between a pull request and its base."""
    return context.removesuffix(" (push)").removesuffix(" (pull_request)")
