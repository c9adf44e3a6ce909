import { expect, test } from "vitest";
import type { Agent } from "@/api";
import { replay } from "@/test-kit/replay";
import { frame } from "@/test-kit/samples";
import { applyToAgents } from "./reducers";

test("an agent's state and its machine's change apart", () => {
  const scout = { id: "scout", machine_id: "laptop", machine_online: true, state: "idle" } as Agent;
  const other = { ...scout, id: "other", machine_id: "desk" };

  const agents = replay(
    applyToAgents,
    [scout, other],
    [
      frame("agent.presence", { agent_id: "scout", state: "queued" }, null),
      frame("machine.presence", { machine_id: "laptop", online: false }, null),
    ],
  );

  expect(agents).toEqual([{ ...scout, state: "queued", machine_online: false }, other]);
});
