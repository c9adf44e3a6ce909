import { expect, test } from "vitest";
import type { Agent, Approval, RunState } from "@/api";
import { run } from "@/test-kit/samples";
import { canSteer, phaseOf, type Phase } from "./phase";
import { argumentsLabel, commandLabel } from "./stepLabels";

test.each<[RunState, Partial<Agent>, boolean, Phase]>([
  ["queued", {}, false, "queued"],
  ["queued", { machine_online: false }, false, "offline"],
  ["queued", { state: "paused", machine_online: false }, false, "paused"],
  ["queued", { stopped: true, machine_online: false }, false, "stopped"],
  ["running", { machine_online: false }, false, "offline"],
  ["waiting_for_approval", {}, true, "waiting_for_you"],
  ["waiting_for_approval", {}, false, "waiting_for_approval"],
  ["completed", { machine_online: false }, false, "completed"],
])("a %s run, its agent %j, asking me: %j, is %s", (state, agent, asksMe, phase) => {
  const approvals = asksMe ? [{ run_id: "run" } as Approval] : [];

  expect(phaseOf(run({ state }), { machine_online: true, ...agent } as Agent, approvals)).toBe(
    phase,
  );
});

test("a follow-up can be steered only into its own person's turn", () => {
  const turn = run({ id: "turn", state: "running", steerable: true });

  expect(canSteer(run(), [turn])).toBe(true);
  expect(canSteer(run(), [{ ...turn, steerable: false }])).toBe(false);
  expect(canSteer(run({ originator_id: "omar" }), [turn])).toBe(false);
  expect(canSteer(run({ purpose: "review" }), [turn])).toBe(false);
});

test("a folded command leaves out its shell", () => {
  const commands = ["/bin/bash -lc 'cat hello.py'", "/bin/zsh -lc ls", "git push"];

  expect(commands.map(commandLabel)).toEqual(["cat hello.py", "ls", "git push"]);
});

test.each([
  ['{"tasks": [{"title": "Say \\"hi\\"\\nnow", "n": 2}], "to": "@lin"}', 'Say "hi" now · @lin'],
  ['{"text": "cut sh', "cut sh"],
  ['{"text": "a\\tb\\r\\nc\\u001b, C:\\\\new"}', "a b c , C:\\new"],
  ["{}", ""],
  ["/root/survey", "/root/survey"],
])("a folded tool call with %s says %j", (input, snippet) => {
  expect(argumentsLabel(input)).toBe(snippet);
});
