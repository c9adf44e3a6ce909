import { expect, test } from "vitest";
import type { Project } from "@/api";
import { frame } from "@/test-kit/samples";
import { applyToProjects } from "./reducers";

test("a project follows its updates", () => {
  const updated = frame("project.updated", { id: "a", repository: "abc" });

  expect(applyToProjects([{ id: "a" } as Project], updated)).toEqual([updated.data]);
});

test("a removed project leaves the list", () => {
  const removed = frame("project.removed", { id: "a" });

  expect(applyToProjects([{ id: "a" } as Project], removed)).toEqual([]);
});
