import { expect, test } from "vitest";
import type { Outcome, Reason } from "@/api";
import { message } from "@/test-kit/samples";
import { snapshotOf } from "./verdicts";

test.each([
  ["targeted", "mentioned", 1, 0],
  ["targeted", "direct_message", 0, 0],
  ["excluded", "not_owners_reply", 0, 0],
  ["excluded", "not_yours", 0, 1],
  ["blocked", "auto_wake_off", 0, 1],
  ["blocked", "from_a_later_server", 0, 1],
])("the snapshot of %s, %s", (outcome, reason, woken, missed) => {
  const verdict = { agent_id: "scout", outcome: outcome as Outcome, reason: reason as Reason };

  const snapshot = snapshotOf(message(1, { verdicts: [{ ...verdict, while_running: false }] }));

  expect([snapshot.woken.length, snapshot.missed.length]).toEqual([woken, missed]);
});
