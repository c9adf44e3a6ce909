import { expect, test } from "vitest";
import type { Grant } from "@/api";
import { replay } from "@/test-kit/replay";
import { conversation, frame, membership, message } from "@/test-kit/samples";
import { applyToGrants, changesAgentAccess } from "./reducers";

test("a grant that ends stays as history, and one from elsewhere stays out", () => {
  const grant = { id: "one", active: true } as Grant;
  const frames = ["one", "other"].map((id) => frame("grant.updated", { id, active: false }));

  expect(replay(applyToGrants, [grant], frames)).toEqual([{ id: "one", active: false }]);
});

test("what agents can read is asked again after a grant or an arrival, not after a message", () => {
  const arrivals = ["general", "other"].map((id) =>
    membership("added", "scout", conversation({ id })),
  );
  const frames = [frame("grant.created", {}), ...arrivals, frame("message.created", message(1))];

  expect(frames.map((next) => changesAgentAccess(next, "general"))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
