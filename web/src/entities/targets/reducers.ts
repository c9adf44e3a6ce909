/** Applies the server's events to each agent's active task, and to a thread's focus. */
import type { Frame, Target } from "@/api";

export function applyToTargets(targets: Target[], frame: Frame, conversationId: string): Target[] {
  if (frame.type !== "target.set" && frame.type !== "target.cleared") return targets;
  if (frame.data.conversation_id !== conversationId) return targets;
  const others = targets.filter(({ agent_id }) => agent_id !== frame.data.agent_id);
  return frame.type === "target.set" ? [...others, frame.data] : others;
}
