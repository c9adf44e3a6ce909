/** The requests that change tasks. */
import {
  api,
  ok,
  type Message,
  type NewAnnouncement,
  type NewArtifact,
  type NewCheckpoint,
  type NewCommentedReview,
  type NewMessage,
  type NewReviewRequest,
  type NewTask,
  type NotificationChange,
  type OutputChange,
  type TaskChange,
  type TaskDetail,
} from "@/api";
import { write } from "@/sync/live";

const at = (task_id: string) => ({ path: { task_id } });
const update = (request: Promise<TaskDetail>) =>
  write(request, (data) => ({ type: "task.updated", data }));
const add = (request: Promise<Message>) =>
  write(request, (data) => ({ type: "message.created", data }));

export function createTask(conversation_id: string, body: NewTask) {
  const params = { path: { conversation_id } };
  const request = api.POST("/conversations/{conversation_id}/tasks", { params, body });
  return write(ok(request), (data) => [
    { type: "task.created", data },
    { type: "task.updated", data },
  ]);
}

export function changeTask(id: string, body: TaskChange) {
  return update(ok(api.PATCH("/tasks/{task_id}", { params: at(id), body })));
}

export function claimTask(id: string) {
  return update(ok(api.POST("/tasks/{task_id}/claim", { params: at(id), body: {} })));
}

export function requestReview(id: string, body: NewReviewRequest) {
  return update(ok(api.POST("/tasks/{task_id}/review-requests", { params: at(id), body })));
}

export function submitReview(id: string, body: NewCommentedReview) {
  return update(ok(api.POST("/tasks/{task_id}/reviews", { params: at(id), body })));
}

export function changeOutput(id: string, body: OutputChange) {
  return update(ok(api.PATCH("/tasks/{task_id}/output", { params: at(id), body })));
}

export function setNotifications(id: string, body: NotificationChange) {
  return update(ok(api.PUT("/tasks/{task_id}/notifications", { params: at(id), body })));
}

export function setWatching(task_id: string, member_id: string, on: boolean) {
  const route = "/tasks/{task_id}/watchers/{member_id}";
  const params = { path: { task_id, member_id } };
  return update(ok(on ? api.PUT(route, { params, body: {} }) : api.DELETE(route, { params })));
}

export function addCheckpoint(id: string, body: NewCheckpoint) {
  return add(ok(api.POST("/tasks/{task_id}/checkpoints", { params: at(id), body })));
}

export function addArtifact(id: string, body: NewArtifact) {
  return add(ok(api.POST("/tasks/{task_id}/artifacts", { params: at(id), body })));
}

export function announce(id: string, body: NewAnnouncement) {
  return add(ok(api.POST("/tasks/{task_id}/announcements", { params: at(id), body })));
}

/**
 * Answers a decision request. The answer is posted where it was asked, and reaches the agent in its
 * task.
 */
export function answerDecision({ id, conversation_id }: Message, text: string, client_id: string) {
  return send(conversation_id, { text, client_id, refers_to_id: id });
}

export function writeInTask(id: string, text: string, client_id: string) {
  return send(id, { text, client_id });
}

function send(conversation_id: string, body: NewMessage) {
  const params = { path: { conversation_id } };
  return add(ok(api.POST("/conversations/{conversation_id}/messages", { params, body })));
}
