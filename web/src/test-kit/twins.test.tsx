/**
 * The web app's side of the rules that the Python code has too. `tests/twins/test_twins.py` runs
 * the same cases.
 */
import caseFolds from "@twins/case_fold.json";
import channelNames from "@twins/channel_names.json";
import commands from "@twins/commands.json";
import hiddenCharacters from "@twins/hidden_characters.json";
import mentions from "@twins/mentions.json";
import plainTexts from "@twins/plain_text.json";
import refusals from "@twins/refusals.json";
import searches from "@twins/search.json";
import settingLines from "@twins/setting_lines.json";
import states from "@twins/states.json";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import openapi from "@/../../docs/openapi.json";
import type {
  HistoryKind,
  MessageKind,
  ProjectSetting,
  Reason,
  RunState,
  Schedule,
  ScheduleState,
  Verdict,
} from "@/api";
import { settingLine } from "@/entities/allowances/settingLine";
import { isCommand } from "@/entities/commands/parse";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { isLive } from "@/entities/runs/reducers";
import { hasEnded } from "@/entities/schedules/reducers";
import { isClosed, STATUSES } from "@/entities/tasks/board";
import { applyToHistory } from "@/entities/tasks/reducers";
import { isHeld } from "@/entities/wakes/verdicts";
import { splitAtMatches } from "@/features/search-messages/matches";
import { caseFold } from "@/i18n/caseFold";
import { refusalText } from "@/i18n/errors";
import { Markdown } from "@/ui/markdown/Markdown";
import { plainText } from "@/ui/markdown/plainText";
import { TASK_REFERENCE } from "@/ui/markdown/taskReferences";
import { revealHidden } from "@/ui/revealHidden";
import chineseTexts from "../../../src/ally/protocol/errors.zh.json";
import { frame, message, run, task } from "./samples";

const { schemas } = openapi.components;

test.each(mentions.cases)("the mentions in $text", ({ text, mentioned }) => {
  const html = renderToStaticMarkup(<Markdown text={text} handles={mentions.handles} />);
  const marked = [...html.matchAll(/<mark[^>]*>.(.*?)<\/mark>/g)].map(([, name = ""]) => name);

  expect([...new Set(marked.map(caseFold))]).toEqual(mentioned.map(caseFold));
});

test.each(plainTexts)("$markdown as plain text", ({ markdown, text }) => {
  expect(plainText(markdown)).toBe(text);
});

test.each(caseFolds)("$name compares as $key", ({ name, key }) => {
  expect(caseFold(name)).toBe(key);
});

test.each(commands)("$text runs as a command: $runs", ({ text, runs }) => {
  const known = ["new", "resume"].map((name) => ({ name, arguments: "", purpose: "" }));

  expect(isCommand(text, known)).toBe(runs);
});

test.each(searches)("$text, searched for $query", ({ text, query, marked }) => {
  const pieces = splitAtMatches(text, query);

  expect(pieces.map((piece, index) => (index % 2 ? `[${piece}]` : piece)).join("")).toBe(marked);
});

test.each(hiddenCharacters)("an approval spells out $revealed", ({ text, revealed }) => {
  const codes = [...revealHidden(text).matchAll(/‹U\+(\w+)›/g)].map(([, code]) => code);

  expect(codes).toEqual(revealed);
});

test.each(settingLines)("a setting as the line $line", ({ name, value, line }) => {
  expect(settingLine({ name, value } as ProjectSetting)).toBe(line);
});

test.each(channelNames)("#$name/7 can name a task: $valid", ({ name, valid }) => {
  const reference = `#${name}/7`;

  expect(reference.match(TASK_REFERENCE)).toEqual(valid ? [reference] : null);
});

test.each(refusals)("the refusal $code in each language", ({ chinese, ...refusal }) => {
  expect(refusalText(refusal, chineseTexts)).toBe(chinese);
  expect(refusalText(refusal)).toBe(refusal.message);
});

test("which runs are live", () => {
  const live = (schemas.RunState.enum as RunState[]).filter((state) => isLive(run({ state })));

  expect(new Set(live)).toEqual(new Set(states.live_runs));
});

test("which tasks are closed", () => {
  const closed = STATUSES.filter((status) => isClosed(task(1, { status })));

  expect(new Set(closed)).toEqual(new Set(states.closed_tasks));
});

test("which schedules have ended", () => {
  const all = schemas.ScheduleState.enum as ScheduleState[];
  const ended = all.filter((state) => hasEnded({ state } as Schedule));

  expect(new Set(ended)).toEqual(new Set(states.ended_schedules));
});

test("which wakes an owner can run by hand", () => {
  const all = schemas.Reason.enum as Reason[];
  const held = all.filter((reason) => isHeld({ reason } as Verdict));

  expect(new Set(held)).toEqual(new Set(states.held_wakes));
});

test.each(Object.entries(states.history_kinds))("a history shows %s under %s", (kind, filter) => {
  const created = frame("message.created", message(1, { kind: kind as MessageKind }));
  const shows = (kind: HistoryKind) =>
    applyToHistory({ items: [], has_more: false }, created, { taskIds: ["general"], kind }).items
      .length > 0;

  expect((schemas.HistoryKind.enum as HistoryKind[]).filter(shows)).toEqual(filter ? [filter] : []);
});

test("what the engines are called", () => {
  expect(ENGINE_NAMES).toEqual(states.engine_names);
});
