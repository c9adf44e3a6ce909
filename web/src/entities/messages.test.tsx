import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { continues } from "@/entities/messages/grouping";
import { plain, tailOf } from "@/entities/messages/previewText";
import { unbroken } from "@/features/read-messages/loadedPages";
import { findExcerpt } from "@/features/share-messages/excerpt";
import { message } from "@/test-kit/samples";
import { Markdown } from "@/ui/markdown/Markdown";

const render = (text: string, handles?: string[]) =>
  renderToStaticMarkup(<Markdown text={text} handles={handles} />);

test.each([
  ["@ally and @Ally-2, hello", ["@ally", "@Ally-2"]],
  ["请＠小助手看一下，@ally也看", ["＠小助手", "@ally"]],
  ["@allyson, lin@ally.dev", []],
  ["`@ally` https://example.com/@ally\n\n> @ally", []],
])("the mentions in %j", (text, marked) => {
  const html = render(text, ["ally", "ally-2", "小助手"]);

  expect([...html.matchAll(/<mark[^>]*>(.*?)<\/mark>/g)].map(([, inner]) => inner)).toEqual(marked);
});

test.each([
  "[click](javascript:alert(1))",
  "[click](JaVaScRiPt:alert(1))",
  "[click](data:text/html,hello)",
  "[click](/api/v1/sign-out)",
  "![picture](javascript:alert(1))",
  "[click][1]\n\n[1]: javascript:alert(1)",
])("%j stays text", (text) => {
  expect(render(text).replaceAll(/<\/?(div|p)[^>]*>/g, "")).toBe(text.replace("\n\n", "\n"));
});

test("a footnote stays where it was written, cited or not, and is no link", () => {
  const html = render("Slow[^1].\n\n[^1]: See **the log**.\n\n[^why]: Not cited.");
  expect(html.replaceAll(/<\/?(div|p)[^>]*>/g, "").split("\n")).toEqual([
    "Slow[1].",
    "[1] See <strong>the log</strong>.",
    "[why] Not cited.",
  ]);
});

test("emphasis works beside Chinese punctuation", () => {
  expect(render("**注意：**不要删除")).toContain("<strong>注意：</strong>");
});

test("a heading is shared within one author, one run and a few minutes", () => {
  const first = message(1);

  expect(continues(first, message(2, { created_at: "2030-01-01T12:04:00Z" }))).toBe(true);
  expect(continues(first, message(2, { created_at: "2030-01-01T12:06:00Z" }))).toBe(false);
  expect(continues(first, message(2, { author_id: "lin" }))).toBe(false);
  expect(continues(first, message(2, { run_id: "run" }))).toBe(false);
});

test("no page is shown beyond one that is still loading", () => {
  expect(unbroken([[1], undefined, [3], [4], undefined], 2)).toEqual([3, 4]);
  expect(unbroken([[1], [2], undefined, [4]], 2)).toEqual([1, 2]);
  expect(unbroken([undefined, undefined, [3]], 1)).toEqual([]);
});

test.each([
  ["Ship on Friday", " on Fri", "on Fri"],
  ["Ship **on** `Friday`, not today", "on Friday", "**on** `Friday`"],
  ["- 周五\n- 发布\n- 备份", "周五\n发布", "周五\n- 发布"],
  ["Ship on Friday", "Monday", undefined],
  ["Ship on Friday", " ", undefined],
])("in %j, the selection %j is the excerpt %j", (source, selected, excerpt) => {
  expect(findExcerpt(source, selected)).toBe(excerpt);
});

test("a glance at a message shows its words without their marks", () => {
  expect(plain("## Red\n**Now** see `a_b` and [the log](https://example.com), 2 * 3")).toBe(
    "Red\nNow see a_b and the log, 2 * 3",
  );
  expect(plain("**Try** `2**8`")).toBe("Try 2**8");
  expect(plain("| File | Lines |\n|---|--:|\n| a.py | 6 |")).toBe("File | Lines\na.py | 6");
});

test("text that is streaming in shows without gaps or marks, even unclosed ones", () => {
  expect(tailOf("## Found\n\nThe `lookup` is **very sl")).toBe("Found\nThe lookup is very sl");
});
