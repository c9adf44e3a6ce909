/**
 * Sorts verdicts, which say whether and why a message woke each agent, into those worth showing and
 * the rest. A reason that is not listed here is shown.
 */
import type { Message, Verdict } from "@/api";

const UNADDRESSED = ["not_addressed", "not_owners_broadcast", "itself"];
/** Reasons too obvious to show: a DM wakes its agent, and a bystander's reply wakes nobody. */
const EXPECTED = ["direct_message", "not_owners_reply"];
/** The reasons for which an agent's owner may run a wake by hand. The server checks this too. */
const HELD = ["not_yours", "auto_wake_off", "queue_full", "over_budget"];

export function isAddressed({ reason }: Verdict): boolean {
  return !UNADDRESSED.includes(reason);
}

export function isHeld({ reason }: Verdict): boolean {
  return HELD.includes(reason);
}

export function snapshotOf({ verdicts, deleted }: Message) {
  const hasUnread = verdicts.filter((each) => isAddressed(each) && !EXPECTED.includes(each.reason));
  return byOutcome(deleted ? [] : hasUnread);
}

export function byOutcome<Each extends Verdict>(verdicts: Each[]) {
  return {
    woken: verdicts.filter(({ outcome }) => outcome === "targeted"),
    missed: verdicts.filter(({ outcome }) => outcome !== "targeted"),
  };
}
