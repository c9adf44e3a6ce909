/** Which verdicts are worth showing. A reason that is not named here counts as news. */
import type { Message, Verdict } from "@/api";

const UNADDRESSED = ["not_addressed", "not_owners_broadcast", "itself"];
/** What everyone expects: a DM wakes its agent, and a bystander's reply wakes nobody. */
const EXPECTED = ["direct_message", "not_owners_reply"];
/** The server's rule for what an agent's owner may run by hand. It checks again. */
const HELD = ["not_yours", "auto_wake_off", "queue_full"];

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
