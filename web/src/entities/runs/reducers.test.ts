import { expect, test } from "vitest";
import type { Run } from "@/api";
import { replay } from "@/test-kit/replay";
import { frame, run } from "@/test-kit/samples";
import { applyToLiveRuns } from "./reducers";

test("a run is live until it ends", () => {
  const working = [frame("run.created", run()), frame("run.updated", run({ state: "running" }))];
  const ended = frame("run.updated", run({ state: "cancelled" }));

  expect(replay<Run[]>(applyToLiveRuns, [], working)).toMatchObject([{ state: "running" }]);
  expect(replay<Run[]>(applyToLiveRuns, [], [...working, ended])).toEqual([]);
});
