/** The URLs of a run's panel. */
import { linkOptions } from "@tanstack/react-router";
import type { Run } from "@/api";
import { isInTask, type ConversationRef } from "@/entities/conversations/links";

export function linkToRun(conversationId: string, runId: string) {
  return linkOptions({ to: "/c/$conversationId/run/$runId", params: { conversationId, runId } });
}

/**
 * Returns the URL of a run's panel beside `place` if that is a task, or else beside its channel or
 * DM.
 */
export function linkToRunIn(place: ConversationRef, runId: string) {
  return isInTask(place)
    ? linkOptions({ to: "/t/$taskId/run/$runId", params: { taskId: place.conversation_id, runId } })
    : linkToRun(place.home_id, runId);
}

/** Returns the URL of a step of the transcript that is open. */
export function urlOfStep(key: string): string {
  const url = new URL(location.href);
  url.searchParams.set("step", key);
  return url.href;
}

/** Returns the conversation in which a run's work shows: its active task, or else its own. */
export function conversationOfRun(run: Run): ConversationRef {
  return run.task_id ? { ...run, conversation_id: run.task_id, root_id: null } : run;
}
