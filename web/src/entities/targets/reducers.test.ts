import { expect, test } from "vitest";
import type { Target } from "@/api";
import { replay } from "@/test-kit/replay";
import { frame } from "@/test-kit/samples";
import { applyToTargets } from "./reducers";

test("a thread has one focus, and each agent one target", () => {
  const target = (agent_id: string | null, task_id: string) => ({
    conversation_id: "thread",
    agent_id,
    task_id,
  });
  const targets = replay<Target[]>(
    (old, next) => applyToTargets(old, next, "thread"),
    [],
    [
      frame("target.set", target(null, "t1")),
      frame("target.set", target("scout", "t1")),
      frame("target.set", target(null, "t2")),
      frame("target.cleared", target("scout", "t1")),
      frame("target.set", { ...target(null, "t3"), conversation_id: "other" }),
    ],
  );

  expect(targets).toEqual([target(null, "t2")]);
});
