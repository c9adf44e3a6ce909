import { expect, test } from "vitest";
import type { Branch, ProjectForge } from "@/api";
import { questionsFor } from "./questions";

const unapproved = { code: "forge_unapproved", message: "" };

test.each([
  ["with no forge", null, { kind: null }, false, false],
  ["on a new project", null, { kind: "github" }, true, true],
  ["before the forge is approved", null, { kind: null, problem: unapproved }, true, true],
  ["of another branch", null, { kind: "gitea", writers_chosen: true }, true, false],
  [
    "once that is answered",
    { fixes_chosen: true },
    { kind: "gitea", writers_chosen: true },
    false,
    false,
  ],
  ["to an imported pull request", { number: 1 }, { kind: "gitea" }, true, true],
])("what a push asks %s", (_, pull, forge, fixes, writers) => {
  expect(questionsFor({ pull } as Branch, forge as ProjectForge)).toEqual({ fixes, writers });
});
