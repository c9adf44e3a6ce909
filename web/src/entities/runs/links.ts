/** The URLs of a run's panel. */
import { linkOptions } from "@tanstack/react-router";
import type { Run } from "@/api";
import { isInTask, type ConversationRef } from "@/entities/conversations/links";

export function linkToRun(conversationId: string, runId: string) {
  return linkOptions({ to: "/c/$conversationId/run/$runId", params: { conversationId, runId } });
}

/** A run's panel, beside the task or else the channel or DM in which it is met. */
export function linkToRunIn(place: ConversationRef, runId: string) {
  return isInTask(place)
    ? linkOptions({ to: "/t/$taskId/run/$runId", params: { taskId: place.conversation_id, runId } })
    : linkToRun(place.home_id, runId);
}

/** Where a run's work shows: in its active task, if it has one. */
export function conversationOfRun(run: Run): ConversationRef {
  return run.task_id ? { ...run, conversation_id: run.task_id, root_id: null } : run;
}
