/** What a person has changed in a form, and what of it is to be sent or has been overtaken. */

export interface Draft<Values> {
  /** Only the fields that were touched. The others go on showing what is saved. */
  typed: Partial<Values>;
  /** The same fields, as they were saved when they were first touched. */
  seen: Partial<Values>;
}

/** Fields that mean something only as a whole, such as an engine and its model. */
export type Groups<Values> = readonly (readonly (keyof Values)[])[];

export interface Editing<Values> {
  saved: Values;
  groups: Groups<Values>;
  draft: Draft<Values>;
}

export const UNTOUCHED = { typed: {}, seen: {} };

/** The draft after some input. What is back as it was counts as untouched again. */
export function withInput<Values>(editing: Editing<Values>, input: Partial<Values>): Draft<Values> {
  const { saved, groups, draft } = editing;
  const touched = pick(saved, groupsOf(input, groups).flat());
  const typed = { ...touched, ...draft.typed, ...input };
  const seen = { ...touched, ...draft.seen };
  const undone = groupsOf(input, groups).filter(
    (keys) => agree(typed, seen, keys) && agree(saved, seen, keys),
  );
  return without({ typed, seen }, undone.flat());
}

/** The fields to send. */
export function changedIn<Values>({ saved, groups, draft }: Editing<Values>): (keyof Values)[] {
  return groupsOf(draft.typed, groups)
    .filter((keys) => !agree(draft.typed, saved, keys))
    .flat();
}

/** Those of the fields to send that someone else has changed too. */
export function clashingIn<Values>(editing: Editing<Values>): (keyof Values)[] {
  const { saved, groups, draft } = editing;
  return groupsOf(pick(saved, changedIn(editing)), groups)
    .filter((keys) => !agree(draft.seen, saved, keys))
    .flat();
}

/** The draft once `sent` is saved. What was typed meanwhile goes on from there. */
export function afterSaving<Values>(
  { typed, seen }: Draft<Values>,
  groups: Groups<Values>,
  sent: Partial<Values>,
): Draft<Values> {
  const done = groupsOf(sent, groups).filter((keys) => agree(typed, sent, keys));
  return without({ typed, seen: pick({ ...seen, ...sent }, keysOf(typed)) }, done.flat());
}

export function without<Values>(draft: Draft<Values>, keys: (keyof Values)[]): Draft<Values> {
  const kept = keysOf(draft.typed).filter((key) => !keys.includes(key));
  return { typed: pick(draft.typed, kept), seen: pick(draft.seen, kept) };
}

export function pick<Values>(
  values: Partial<Values>,
  keys: readonly (keyof Values)[],
): Partial<Values> {
  const present = keys.filter((key) => values[key] !== undefined);
  return Object.fromEntries(present.map((key) => [key, values[key]])) as Partial<Values>;
}

export function keysOf<Values>(values: Partial<Values>): (keyof Values)[] {
  return Object.keys(values) as (keyof Values)[];
}

function groupsOf<Values>(values: Partial<Values>, groups: Groups<Values>) {
  const groupOf = (key: keyof Values) => groups.find((keys) => keys.includes(key)) ?? [key];
  return [...new Set(keysOf(values).map(groupOf))];
}

function agree<Values>(a: Partial<Values>, b: Partial<Values>, keys: readonly (keyof Values)[]) {
  return keys.every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key]));
}
