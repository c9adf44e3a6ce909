/**
 * Works out the phase to show for a run. It adds to the run's state what the agent's state and the
 * reader's approvals say.
 */
import type { Agent, Approval, Run, RunState } from "@/api";
import type { Tone } from "@/ui/tones";
import { isLive } from "./reducers";

export type Phase = RunState | "offline" | "paused" | "stopped" | "steering" | "waiting_for_you";

export const PHASE_TONES: Record<Phase, Tone> = {
  queued: "neutral",
  offline: "neutral",
  paused: "warn",
  stopped: "neutral",
  steering: "accent",
  running: "accent",
  waiting_for_you: "warn",
  waiting_for_approval: "warn",
  waiting_for_quota: "warn",
  completed: "good",
  failed: "bad",
  cancelled: "neutral",
  expired: "neutral",
};

export function phaseOf(run: Run, agent: Agent | undefined, myApprovals: Approval[]): Phase {
  if (!isLive(run)) return run.state;
  if (myApprovals.some(({ run_id }) => run_id === run.id)) return "waiting_for_you";
  if (run.steering) return "steering";
  if (run.state === "queued" && agent?.stopped) return "stopped";
  if (run.state === "queued" && agent?.state === "paused") return "paused";
  return agent?.machine_online === false ? "offline" : run.state;
}

/** Whether a queued run can be steered, which passes it into a turn that is already running. */
export function canSteer(run: Run, live: Run[]): boolean {
  const isAhead = (turn: Run) =>
    turn.steerable &&
    turn.agent_id === run.agent_id &&
    turn.conversation_id === run.conversation_id &&
    turn.originator_id === run.originator_id;
  return run.state === "queued" && run.purpose === "chat" && !run.steering && live.some(isAhead);
}
