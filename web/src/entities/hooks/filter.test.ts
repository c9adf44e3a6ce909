import { expect, test } from "vitest";
import { filterOf, textOfFilter } from "./filter";

test("a filter is read from its text, and written back", () => {
  const typed = { events: "push,, Push Hook ", fields: "a.b = 1\n\na.b=x=y\n", unless: "" };

  const filter = filterOf(typed);

  expect(filter).toEqual({
    events: ["push", "Push Hook"],
    fields: { "a.b": ["1", "x=y"] },
    unless: {},
  });
  expect(filterOf(textOfFilter(filter))).toEqual(filter);
});

test("a line without a value is not dropped", () => {
  expect(filterOf({ events: "", fields: "status", unless: "" }).fields).toEqual({ status: [""] });
});
