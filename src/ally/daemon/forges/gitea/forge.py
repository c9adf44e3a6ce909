"""One repository on Gitea.

Gitea sends no ETags, and neither editing nor resolving a comment changes `updated_at`. So a poll
reads everything again, less the lists that it knows to be empty.
"""

from collections.abc import Collection
from datetime import datetime
from http import HTTPStatus
from urllib.parse import quote

import httpx

from ally.daemon.core.clock import Clock
from ally.daemon.forges.api import Api, Refused, missing
from ally.daemon.forges.found import below, understanding, web_url
from ally.daemon.forges.gitea.accounts import Accounts
from ally.daemon.forges.gitea.checks import Checks
from ally.daemon.forges.gitea.paging import whole
from ally.daemon.forges.gitea.payloads import (
    Comment,
    Issue,
    LineComment,
    Pull,
    Repo,
    Review,
    Timeline,
    User,
)
from ally.daemon.forges.interface import Fault, ForgeFailed, Head, Repository
from ally.daemon.forges.tokens import GiteaToken
from ally.protocol.forge_items import FoundComment, FoundIssue, FoundPull, FoundReview
from ally.protocol.forges import PullState, PullVerdict

# The other states are those of a draft, and of a request for a review.
_VERDICTS = {
    "APPROVED": PullVerdict.APPROVED,
    "REQUEST_CHANGES": PullVerdict.CHANGES_REQUESTED,
    "COMMENT": PullVerdict.COMMENTED,
}


def gitea_api(url: str, http: httpx.AsyncClient, clock: Clock) -> Api:
    return Api(http, f"{url}/api/v1", GiteaToken(url), clock, {})


class Gitea:
    def __init__(self, repository: Repository, api: Api) -> None:
        self.repository = repository
        self._api = api
        self._path = f"/repos/{quote(repository.name)}"
        self._accounts = Accounts(api, self._path)
        self._checks = Checks(api, self._path)

    async def login(self) -> str:
        try:
            user = await self._api.get("/user", User)
        except Refused as refusal:
            if refusal.status != HTTPStatus.FORBIDDEN:
                raise
            raise self._api.login_failure(f"{self._api.host} refuses your token.") from None
        await self._repo()
        return user.login

    async def read_pulls(self, numbers: Collection[int]) -> list[FoundPull]:
        self._api.limits.allow_polling()
        pulls = [pull for number in sorted(set(numbers)) if (pull := await self._pull(number))]
        on_bases: dict[str, set[str]] = {}
        with understanding(self._api.host):
            return [await self._found_pull(pull, on_bases) for pull in pulls]

    async def read_issue(self, number: int) -> FoundIssue:
        issue = await self._api.get(f"{self._path}/issues/{number}", Issue)
        if issue.pull_request is not None:
            raise ForgeFailed(Fault.NOT_FOUND, missing(f"Issue #{number} of {self.repository}"))
        return await self._found_issue(issue)

    async def labelled_issues(self, label: str) -> list[FoundIssue]:
        self._api.limits.allow_polling()
        path = f"{self._path}/issues"
        issues = await whole(
            self._api, path, lambda page: page.read(list[Issue]), type="issues", labels=label
        )
        return [
            await self._found_issue(issue, label)
            for issue in sorted(issues, key=lambda each: each.number)
            # Gitea ignores a label that it does not know, and lists every issue.
            if any(each.name == label for each in issue.labels or [])
        ]

    async def find_pull(self, head: Head, base: str) -> int | None:
        # `pulls/BASE/HEAD` would give the first from that branch, though it was closed long ago.
        path = f"{self._path}/pulls"
        pulls = await whole(self._api, path, lambda page: page.read(list[Pull]), state="open")
        return next((p.number for p in pulls if p.base.ref == base and _comes_from(p, head)), None)

    async def open_pull(self, head: Head, base: str, title: str, text: str) -> int:
        source = f"{head.fork_owner}:{head.branch}" if head.fork_owner else head.branch
        body = {"head": source, "base": base, "title": title, "body": text}
        return (await self._api.ask("POST", f"{self._path}/pulls", body)).read(Pull).number

    def pull_url(self, number: int) -> str:
        return f"{self.repository}/pulls/{number}"

    async def comment(self, number: int, text: str, answering: FoundComment | None) -> None:
        # An answer on a line is a review, and submitting one would publish the owner's draft.
        if answering and answering.thread and not await self._owner_is_drafting(number):
            side, line, path = answering.thread.split(":", 2)
            on_line = {"path": path, f"{side}_position": int(line), "body": text}
            review = {"event": "COMMENT", "comments": [on_line]}
            await self._api.ask("POST", f"{self._path}/pulls/{number}/reviews", review)
        else:
            comment = {"body": below(text, answering)}
            await self._api.ask("POST", f"{self._path}/issues/{number}/comments", comment)

    async def merge(self, number: int, head: str) -> None:
        body = {"Do": (await self._repo()).default_merge_style, "head_commit_id": head}
        await self._api.ask("POST", f"{self._path}/pulls/{number}/merge", body)

    async def _repo(self) -> Repo:
        try:
            return await self._api.get(self._path, Repo)
        except Refused as refusal:
            if refusal.fault != Fault.NOT_FOUND:
                raise
            raise ForgeFailed(Fault.NOT_FOUND, missing(str(self.repository))) from None

    async def _pull(self, number: int) -> Pull | None:
        try:
            return await self._api.get(f"{self._path}/pulls/{number}", Pull)
        except Refused as refusal:
            if refusal.fault != Fault.NOT_FOUND:
                raise
        await self._repo()  # It is gone only if the repository is still there.
        return None

    async def _found_pull(self, pull: Pull, on_bases: dict[str, set[str]]) -> FoundPull:
        reviews = [each for each in await self._reviews(pull.number) if each.state in _VERDICTS]
        reviews.sort(key=lambda review: (review.submitted_at, review.id))
        return FoundPull(
            number=pull.number,
            url=self.pull_url(pull.number),
            title=pull.title,
            text=pull.body,
            author=await self._accounts.author(pull),
            state=PullState.MERGED if pull.merged else PullState(pull.state),
            draft=pull.draft,
            base=pull.base.ref,
            head=pull.head.sha,
            branch="" if pull.head.ref.startswith("refs/pull/") else pull.head.ref,
            repository=pull.head.repo.full_name if pull.head.repo else "",
            conflicts=pull.state == "open" and not pull.mergeable,
            checks=await self._checks.of(pull, on_bases),
            reviews=[await self._found_review(review) for review in reviews],
            comments=await self._comments(pull, reviews),
            merged_by=pull.merged_by.login if pull.merged_by else "",
        )

    async def _reviews(self, number: int) -> list[Review]:
        path = f"{self._path}/pulls/{number}/reviews"
        return await whole(self._api, path, lambda page: page.read(list[Review]))

    async def _owner_is_drafting(self, number: int) -> bool:
        drafts = [each for each in await self._reviews(number) if each.state == "PENDING"]
        # An administrator of the whole forge sees others' drafts too.
        owner = await self._api.get("/user", User) if drafts else None
        return any(draft.user == owner for draft in drafts)

    async def _found_review(self, review: Review) -> FoundReview:
        return FoundReview(
            id=f"review-{review.id}",
            author=await self._accounts.author(review),
            verdict=PullVerdict.COMMENTED if review.dismissed else _VERDICTS[review.state],
            text=review.body,
            commit=review.commit_id,
            url=web_url(review.html_url, self.repository.url),
        )

    async def _comments(self, pull: Pull, reviews: list[Review]) -> list[FoundComment]:
        dated: list[tuple[datetime, int, FoundComment]] = []
        if pull.comments:
            path = f"{self._path}/issues/{pull.number}/comments"
            for each in await self._api.get(path, list[Comment]):
                dated.append((each.created_at, each.id, await self._found_comment(each)))
        for review in (each for each in reviews if each.comments_count):
            path = f"{self._path}/pulls/{pull.number}/reviews/{review.id}/comments"
            on_lines = await self._api.get(path, list[LineComment])
            # Only the first comment of a thread says that it is resolved.
            resolved = {_thread(each) for each in on_lines if each.resolver}
            for on_line in on_lines:
                found = await self._found_comment(
                    on_line,
                    review_id=f"review-{review.id}",
                    thread=_thread(on_line),
                    path=on_line.path,
                    line=on_line.position or on_line.original_position or None,
                    resolved=_thread(on_line) in resolved,
                )
                dated.append((on_line.created_at, on_line.id, found))
        return [found for *_, found in sorted(dated, key=lambda each: each[:2])]

    async def _found_comment(self, comment: Comment, **on_file: object) -> FoundComment:
        common = {
            "id": f"comment-{comment.id}",
            "author": await self._accounts.author(comment),
            "text": comment.body,
            "url": web_url(comment.html_url, self.repository.url),
        }
        return FoundComment.model_validate(common | on_file)

    async def _found_issue(self, issue: Issue, label: str | None = None) -> FoundIssue:
        path = f"{self._path}/issues/{issue.number}/timeline"
        events = (await self._api.get(path, Timeline)).root or []
        labellings = [e for e in events if e.label and e.label.name == label and e.body == "1"]
        with understanding(self._api.host):
            return FoundIssue(
                number=issue.number,
                url=f"{self.repository}/issues/{issue.number}",
                title=issue.title,
                text=issue.body,
                author=await self._accounts.author(issue),
                labelled_by=await self._accounts.author(labellings[-1]) if labellings else None,
                comments=[await self._found_comment(e) for e in events if e.type == "comment"],
            )


def _comes_from(pull: Pull, head: Head) -> bool:
    source, target = pull.head.repo, pull.base.repo
    if not source or not target or pull.head.ref != head.branch:
        return False
    return source.owner.login.lower() == (head.fork_owner or target.owner.login).lower()


def _thread(comment: LineComment) -> str:
    if comment.position:
        return f"new:{comment.position}:{comment.path}"
    return f"old:{comment.original_position}:{comment.path}"
