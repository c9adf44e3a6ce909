import { expect, test } from "vitest";
import { completions } from "./parse";

const COMMANDS = ["new", "resume", "review"].map((name) => ({ name, arguments: "", purpose: "" }));

test("only the start of a name is completed", () => {
  const offered = (text: string) => completions(text, COMMANDS).map(({ name }) => name);

  expect(["/", "/Re", "/resume ", "re"].map(offered)).toEqual([
    ["new", "resume", "review"],
    ["resume", "review"],
    [],
    [],
  ]);
});
