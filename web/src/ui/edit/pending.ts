/**
 * Pure functions that track an edit form's unsaved changes: which to send, and which clash with
 * someone else's.
 */

export interface PendingEdit<Values> {
  /** The values of the fields that were touched. The others go on showing what is saved. */
  typed: Partial<Values>;
  /** The saved values of the same fields, at the time when each was first touched. */
  seen: Partial<Values>;
}

/** Sets of fields that are saved, and clash, only as a whole, such as an engine and its model. */
export type FieldGroups<Values> = readonly (readonly (keyof Values)[])[];

export interface Editing<Values> {
  saved: Values;
  groups: FieldGroups<Values>;
  pending: PendingEdit<Values>;
}

export const UNTOUCHED = { typed: {}, seen: {} };

/**
 * Returns the pending edit after some input. A field that is back as it was counts as untouched
 * again.
 */
export function withInput<Values>(
  editing: Editing<Values>,
  input: Partial<Values>,
): PendingEdit<Values> {
  const { saved, groups, pending } = editing;
  const touched = pick(saved, groupsOf(input, groups).flat());
  const typed = { ...touched, ...pending.typed, ...input };
  const seen = { ...touched, ...pending.seen };
  const undone = groupsOf(input, groups).filter(
    (keys) => agree(typed, seen, keys) && agree(saved, seen, keys),
  );
  return without({ typed, seen }, undone.flat());
}

/** Returns the fields to send. */
export function changedIn<Values>({ saved, groups, pending }: Editing<Values>): (keyof Values)[] {
  return groupsOf(pending.typed, groups)
    .filter((keys) => !agree(pending.typed, saved, keys))
    .flat();
}

/** Returns the fields to send that someone else has changed too. */
export function clashingIn<Values>(editing: Editing<Values>): (keyof Values)[] {
  const { saved, groups, pending } = editing;
  return groupsOf(pick(saved, changedIn(editing)), groups)
    .filter((keys) => !agree(pending.seen, saved, keys))
    .flat();
}

/** Returns the pending edit once `sent` is saved. What was typed during the save stays pending. */
export function afterSaving<Values>(
  { typed, seen }: PendingEdit<Values>,
  groups: FieldGroups<Values>,
  sent: Partial<Values>,
): PendingEdit<Values> {
  const done = groupsOf(sent, groups).filter((keys) => agree(typed, sent, keys));
  return without({ typed, seen: pick({ ...seen, ...sent }, keysOf(typed)) }, done.flat());
}

export function without<Values>(
  pending: PendingEdit<Values>,
  keys: (keyof Values)[],
): PendingEdit<Values> {
  const kept = keysOf(pending.typed).filter((key) => !keys.includes(key));
  return { typed: pick(pending.typed, kept), seen: pick(pending.seen, kept) };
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

function groupsOf<Values>(values: Partial<Values>, groups: FieldGroups<Values>) {
  const groupOf = (key: keyof Values) => groups.find((keys) => keys.includes(key)) ?? [key];
  return [...new Set(keysOf(values).map(groupOf))];
}

function agree<Values>(a: Partial<Values>, b: Partial<Values>, keys: readonly (keyof Values)[]) {
  return keys.every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key]));
}
