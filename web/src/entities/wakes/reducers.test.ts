import { expect, test } from "vitest";
import { replay } from "@/test-kit/replay";
import { frame } from "@/test-kit/samples";
import { applyToChain } from "./reducers";

test("a chain follows its own events", () => {
  const chain = { id: "one", originator_id: "lin", paused: true };
  const frames = [
    { ...chain, paused: false },
    { ...chain, id: "other" },
  ];

  expect(
    replay(
      applyToChain,
      chain,
      frames.map((data) => frame("chain.updated", data)),
    ),
  ).toEqual(frames[0]);
});
