"""One repository on GitHub."""

from collections.abc import Collection
from http import HTTPStatus
from urllib.parse import quote

import httpx

from ally.daemon.core.clock import Clock
from ally.daemon.forges.api import MAX_PAGES, Api, Refused, not_understood, too_much
from ally.daemon.forges.found import below, understanding
from ally.daemon.forges.github import queries
from ally.daemon.forges.github.accounts import Accounts, login_of
from ally.daemon.forges.github.checks import Checks
from ally.daemon.forges.github.graphql import GraphQl
from ally.daemon.forges.github.payloads import (
    Comment,
    Issue,
    Merging,
    Page,
    Pull,
    PullNumber,
    Review,
)
from ally.daemon.forges.interface import Fault, ForgeFailed, Head, Repository
from ally.daemon.forges.tokens import GitHubToken, is_hosted_by_github
from ally.protocol.forge_items import FoundCheck, FoundComment, FoundIssue, FoundPull, FoundReview
from ally.protocol.forges import PullState, PullVerdict

PULLS_PER_QUERY = 20  # GitHub gives up on a query after ten seconds.

_HEADERS = {"accept": "application/vnd.github+json", "x-github-api-version": "2022-11-28"}
_CONFLICTS = {"CONFLICTING": True, "MERGEABLE": False}
_STATES = {"OPEN": PullState.OPEN, "MERGED": PullState.MERGED}
_VERDICTS = {
    "APPROVED": PullVerdict.APPROVED,
    "CHANGES_REQUESTED": PullVerdict.CHANGES_REQUESTED,
}


def github_api(url: str, http: httpx.AsyncClient, clock: Clock) -> Api:
    host = _host(url)
    root = f"https://api.{host}" if is_hosted_by_github(host) else f"{url}/api"
    return Api(http, root, GitHubToken(host), clock, _HEADERS)


class GitHub:
    def __init__(self, repository: Repository, api: Api) -> None:
        self.repository = repository
        self._api = api
        self._holder = repository.name.partition("/")[0]
        version = "" if is_hosted_by_github(_host(repository.url)) else "/v3"
        self._path = f"{version}/repos/{quote(repository.name)}"
        self._graphql = GraphQl(api, repository)
        self._accounts = Accounts(api, self._path, self._holder)
        self._checks = Checks(api, self._graphql, self._path)

    async def login(self) -> str:
        result = await self._graphql.in_repository(queries.LOGIN)
        if not (login := result.read(str, "viewer", "login")):
            raise not_understood(self._api.host)
        return login

    async def read_pulls(self, numbers: Collection[int]) -> list[FoundPull]:
        wanted, found = sorted(set(numbers)), []
        on_bases: dict[str, set[str]] = {}
        for start in range(0, len(wanted), PULLS_PER_QUERY):
            self._api.limits.allow_polling()
            batch = wanted[start : start + PULLS_PER_QUERY]
            result = await self._graphql.in_repository(queries.pulls(batch))
            for pull in filter(None, (result.read(Pull, "repository", f"pull{n}") for n in batch)):
                with understanding(self._api.host):
                    checks = await self._checks.of(pull, result.checks_hidden, on_bases)
                    found.append(await self._found_pull(pull, checks))
        return found

    async def read_issue(self, number: int) -> FoundIssue:
        issue = await self._graphql.find(queries.ISSUE, Issue, number=number)
        return await self._found_issue(issue, "")

    async def labelled_issues(self, label: str) -> list[FoundIssue]:
        found, after = [], None
        for _ in range(MAX_PAGES):
            self._api.limits.allow_polling()
            page = await self._graphql.find(queries.LABELLED, Page[Issue], label=label, after=after)
            found += [await self._found_issue(issue, label) for issue in page.items]
            if not page.page_info.has_next_page:
                return sorted(found, key=lambda issue: issue.number)
            after = page.page_info.end_cursor
        raise too_much(self._api.host)

    async def find_pull(self, head: Head, base: str) -> int | None:
        pulls = await self._api.get(
            f"{self._path}/pulls", list[PullNumber], head=self._label(head), base=base, state="open"
        )
        return pulls[0].number if pulls else None

    async def open_pull(self, head: Head, base: str, title: str, text: str) -> int:
        body = {"head": self._label(head), "base": base, "title": title, "body": text}
        return (await self._api.ask("POST", f"{self._path}/pulls", body)).read(PullNumber).number

    def pull_url(self, number: int) -> str:
        return f"{self.repository}/pull/{number}"

    async def comment(self, number: int, text: str, answering: FoundComment | None) -> None:
        if not (answering and answering.thread and await self._reply(number, text, answering)):
            comment = {"body": below(text, answering)}
            await self._api.ask("POST", f"{self._path}/issues/{number}/comments", comment)

    async def merge(self, number: int, head: str) -> None:
        pull = await self._graphql.find(queries.MERGING, Merging, number=number)
        if pull.is_merge_queue_enabled:
            if not pull.is_in_merge_queue:
                await self._graphql.send(queries.ENQUEUE, id=pull.id, head=head)
        elif pull.merge_state_status in ("BLOCKED", "BEHIND"):
            # GitHub would let an administrator's token past the rules, without a word.
            sentence = f"The base branch's rules are not met yet. See {self.pull_url(number)}."
            raise ForgeFailed(Fault.REFUSED, sentence)
        else:
            method = pull.repository.viewer_default_merge_method.lower()
            body = {"sha": head, "merge_method": method}
            await self._api.ask("PUT", f"{self._path}/pulls/{number}/merge", body)

    def _label(self, head: Head) -> str:
        """Without an owner, GitHub ignores the filter and lists every pull request."""
        return f"{head.fork_owner or self._holder}:{head.branch}"

    async def _reply(self, number: int, text: str, answering: FoundComment) -> bool:
        """Answer in a thread, unless it is gone or the owner is drafting a review.

        REST refuses in the second case, where GraphQL would hide the answer in the draft.
        """
        path = f"{self._path}/pulls/{number}/comments/{quote(answering.thread, safe='')}/replies"
        try:
            await self._api.ask("POST", path, {"body": text})
        except Refused as refusal:
            if refusal.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.UNPROCESSABLE_ENTITY):
                raise
            return False
        return True

    async def _found_pull(self, pull: Pull, checks: list[FoundCheck]) -> FoundPull:
        listed = await self._graphql.whole(queries.REVIEWS, pull.id, pull.reviews)
        reviews = [review for review in listed if review.state != "PENDING"]
        reviews.sort(key=lambda review: review.submitted_at or review.created_at)
        self._accounts.learn_from(reviews)
        return FoundPull(
            number=pull.number,
            url=pull.url,
            title=pull.title,
            text=pull.body,
            author=await self._accounts.of(pull.author),
            state=_STATES.get(pull.state, PullState.CLOSED),
            draft=pull.is_draft,
            base=pull.base_ref_name,
            head=pull.head_ref_oid,
            branch=pull.head_ref.name if pull.head_ref else "",
            repository=pull.head_repository.name_with_owner if pull.head_repository else "",
            conflicts=_CONFLICTS.get(pull.mergeable) if pull.state == "OPEN" else False,
            checks=checks,
            reviews=[await self._found_review(review) for review in reviews],
            comments=await self._comments(pull),
            merged_by=login_of(pull.merged_by) if pull.merged_by else "",
        )

    async def _found_review(self, review: Review) -> FoundReview:
        return FoundReview(
            id=f"review-{review.full_database_id}",
            author=await self._accounts.of(review.author),
            verdict=_VERDICTS.get(review.state, PullVerdict.COMMENTED),
            text=review.body,
            commit=review.commit.oid if review.commit else "",
            url=review.url,
        )

    async def _comments(self, pull: Pull) -> list[FoundComment]:
        general = await self._graphql.whole(queries.PULL_COMMENTS, pull.id, pull.comments)
        dated = [(each.created_at, await self._found_comment(each)) for each in general]
        for thread in await self._graphql.whole(queries.THREADS, pull.id, pull.review_threads):
            listed = await self._graphql.whole(queries.THREAD_COMMENTS, thread.id, thread.comments)
            for each in (each for each in listed if each.state != "PENDING"):
                review = each.pull_request_review
                found = await self._found_comment(
                    each,
                    id=f"line-{each.full_database_id}",
                    review_id=review and f"review-{review.full_database_id}",
                    thread=str(listed[0].full_database_id),
                    path=thread.path,
                    line=thread.line or thread.original_line,
                    resolved=thread.is_resolved,
                )
                dated.append((each.created_at, found))
        return [found for _, found in sorted(dated, key=lambda each: each[0])]

    async def _found_comment(self, comment: Comment, **on_file: object) -> FoundComment:
        common = {
            "id": f"comment-{comment.full_database_id}",
            "author": await self._accounts.of(comment.author),
            "text": comment.body,
            "url": comment.url,
        }
        return FoundComment.model_validate(common | on_file)

    async def _found_issue(self, issue: Issue, label: str) -> FoundIssue:
        comments = await self._graphql.whole(queries.ISSUE_COMMENTS, issue.id, issue.comments)
        events = await self._graphql.whole(queries.LABELLINGS, issue.id, issue.timeline_items)
        labellers = [each.actor for each in events if each.label.name.lower() == label.lower()]
        with understanding(self._api.host):
            return FoundIssue(
                number=issue.number,
                url=issue.url,
                title=issue.title,
                text=issue.body,
                author=await self._accounts.of(issue.author),
                labelled_by=await self._accounts.of(labellers[-1]) if labellers else None,
                comments=[await self._found_comment(each) for each in comments],
            )


def _host(url: str) -> str:
    return url.split("/")[2].lower()
