import { expect, test } from "vitest";
import type { Branch } from "@/api";
import { shownBranches } from "./choose";

const branch = (owner_id: string, head: string, superseded_by: string | null = null) =>
  ({
    id: `${owner_id}'s`,
    owner_id,
    maintainer_ids: [] as string[],
    head,
    superseded_by,
  }) as Branch;

test("a branch that lacks newer work is not shown, even to its owner", () => {
  const newer = branch("omar", "2");

  expect(shownBranches([branch("lin", "1", newer.id), newer], "lin")).toEqual([newer]);
});

test("of two clones with the same work, each owner is shown their own", () => {
  const both = [branch("lin", "2"), branch("omar", "2")];

  expect(shownBranches(both, "lin")).toEqual([both[0]]);
  expect(shownBranches(both, "omar")).toEqual([both[1]]);
});

test("different work is all shown", () => {
  const both = [branch("lin", "1"), branch("omar", "2")];

  expect(shownBranches(both, "mei")).toEqual(both);
});
