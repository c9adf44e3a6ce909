import { expect, test } from "vitest";
import { plainText } from "./plainText";

test("a glance at a message shows its words without their marks", () => {
  expect(plainText("## Red\n**Now** see `a_b` and [the log](https://example.com), 2 * 3")).toBe(
    "Red\nNow see a_b and the log, 2 * 3",
  );
  expect(plainText("**Try** `2**8`")).toBe("Try 2**8");
  expect(plainText("| File | Lines |\n|---|--:|\n| a.py | 6 |")).toBe("File | Lines\na.py | 6");
});
