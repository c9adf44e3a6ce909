import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";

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
