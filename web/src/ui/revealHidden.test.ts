import { expect, test } from "vitest";
import { revealHidden } from "./revealHidden";

test("an approval shows the characters that could disguise it", () => {
  expect(revealHidden("ls \u202etxt.sh\r\u001b[2K\n\t好")).toBe(
    "ls ‹U+202E›txt.sh‹U+000D›‹U+001B›[2K\n\t好",
  );
});
