import { expect, test } from "vitest";
import { streamingTail } from "./snippet";

test("text that is streaming in shows without gaps or marks, even unclosed ones", () => {
  expect(streamingTail("## Found\n\nThe `lookup` is **very sl")).toBe(
    "Found\nThe lookup is very sl",
  );
});
