import { expect, test } from "vitest";
import { completions, isCommand } from "./parse";

const COMMANDS = ["new", "resume", "review"].map((name) => ({ name, arguments: "", purpose: "" }));

test.each([
  ["/new", true],
  [" /NEW a title", true],
  ["／resume＠ally 3", true],
  ["/new/file.txt", false],
  ["/new.txt is missing", false],
  ["/news", false],
  ["see /new", false],
  ["/", false],
])("%j is a command: %j", (text, expected) => {
  expect(isCommand(text, COMMANDS)).toBe(expected);
});

test("only the start of a name is completed", () => {
  const offered = (text: string) => completions(text, COMMANDS).map(({ name }) => name);

  expect(["/", "/Re", "/resume ", "re"].map(offered)).toEqual([
    ["new", "resume", "review"],
    ["resume", "review"],
    [],
    [],
  ]);
});
