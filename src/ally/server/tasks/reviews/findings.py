"""Where a review's findings go: to the task that waits for them, or else into the conversation."""

from contextlib import suppress

from sqlalchemy import select

from ally.protocol.members import Language
from ally.protocol.reviews import Finding, Review, ReviewVerdict, Severity
from ally.protocol.tasks import NewCommentedReview, NewReview, TaskDetail
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Refused
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.reply import post_reply
from ally.server.runs.routing.tables import wakes
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import access_task
from ally.server.tasks.branches.queries import current_branches
from ally.server.tasks.branches.seen import check_seen
from ally.server.tasks.detail import get_task
from ally.server.tasks.reviews.verdict import review_task
from ally.server.tasks.tables import tasks

_VERDICTS = {
    ReviewVerdict.APPROVE: Phrase("Review: approved", "评审：通过"),
    ReviewVerdict.REQUEST_CHANGES: Phrase("Review: changes requested", "评审：需要修改"),
    None: Phrase("Review: no verdict", "评审：未给出结论"),
}
_SEVERITIES = {
    Severity.CRITICAL: Phrase("Critical", "严重"),
    Severity.HIGH: Phrase("High", "高"),
    Severity.MEDIUM: Phrase("Medium", "中"),
    Severity.LOW: Phrase("Low", "低"),
}


def post_review(
    tx: Transaction, actor: Actor, run: RunRecord, review: Review
) -> MessageRecord | None:
    worst_first = sorted(review.findings, key=lambda each: [*Severity, None].index(each.severity))
    review = review.model_copy(update={"findings": worst_first})
    text = render(review, actor.language)
    conversation = load_conversation(tx, run.conversation_id)
    if len(text.encode()) <= tx.settings.max_message_bytes:
        decided = _decide(tx, actor, run, review, text)
        return decided or post_reply(tx, actor, run.id, conversation, text, review=review)
    # It is attached as a file, and a task gets its verdict alone.
    attached = post_reply(tx, actor, run.id, conversation, text)
    verdict = Review(verdict=review.verdict, summary="")
    _decide(tx, actor, run, verdict, render(verdict, actor.language))
    return attached


def _decide(
    tx: Transaction, actor: Actor, run: RunRecord, review: Review, text: str
) -> MessageRecord | None:
    """Apply a review's verdict to its task, and return the entry.

    None unless a task asked for this review, and has not moved on meanwhile.
    """
    asking = select(tasks.c.id).join(wakes, wakes.c.message_id == tasks.c.status_message_id)
    task_id = tx.scalar(asking.where(tasks.c.id == run.conversation_id, wakes.c.run_id == run.id))
    if task_id and review.verdict:
        with suppress(Refused), tx.savepoint():
            new = NewReview(verdict=review.verdict, text=text)
            task = review_task(tx, actor, task_id, new, review)
            return load_message(tx, task.status_message_id or "")
    return None


def review_with_comments(
    tx: Transaction, actor: Actor, task_id: str, new: NewCommentedReview
) -> TaskDetail:
    """Give a person's review of a task, with their line comments as its findings."""
    heads = {each.head for each in current_branches(tx, access_task(tx, actor, task_id).id)}
    check_seen(new.head, *heads)
    findings = []
    for comment in new.comments:
        title, _, body = comment.text.strip().partition("\n")
        place = comment.model_dump(exclude={"text"})
        findings.append(Finding(severity=None, title=title, body=body.strip(), **place))
    found = Review(verdict=new.verdict, summary=new.text, findings=findings) if findings else None
    given = NewReview(
        verdict=new.verdict, text=render(found, actor.language) if found else new.text
    )
    return get_task(tx, actor, review_task(tx, actor, task_id, given, found).id)


def render(review: Review, language: Language) -> str:
    findings = (_render(each, language) for each in review.findings)
    parts = [f"**{_VERDICTS[review.verdict].say(language)}**", review.summary, *findings]
    return "\n\n".join(filter(None, parts))


def _render(finding: Finding, language: Language) -> str:
    lines = "-".join(map(str, dict.fromkeys(filter(None, (finding.first_line, finding.last_line)))))
    place = ":".join(filter(None, (finding.file.replace("`", ""), lines)))
    severity = f"**{_SEVERITIES[finding.severity].say(language)}** " if finding.severity else ""
    heading = f"- {severity}{finding.title}"
    body = "".join(f"\n  {line}" for line in finding.body.splitlines())
    return f"{heading} (`{place}`){body}" if finding.file else heading + body
