"""Routes for asking for a review, and for giving one."""

from ally.protocol.reviews import NewCodeReview
from ally.protocol.runs import Run
from ally.protocol.tasks import NewCommentedReview, NewReviewRequest, TaskDetail
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant
from ally.server.tasks.detail import with_detail
from ally.server.tasks.reviews import findings, request

router = api_router("tasks")


@router.post("/conversations/{conversation_id}/reviews")
async def start_review(caller: Participant, conversation_id: str, new: NewCodeReview) -> Run:
    return await caller.write(request.start_review, conversation_id, new)


@router.post("/tasks/{task_id}/review-requests")
async def request_review(caller: Participant, task_id: str, new: NewReviewRequest) -> TaskDetail:
    return await caller.write(with_detail(request.request_review), task_id, new)


@router.post("/tasks/{task_id}/reviews")
async def review_task(caller: Participant, task_id: str, new: NewCommentedReview) -> TaskDetail:
    return await caller.write(findings.review_with_comments, task_id, new)
