/** The state of a form that edits something which others may be changing too. */
import { useState } from "react";
import { isClash } from "@/api";
import {
  afterSaving,
  changedIn,
  clashingIn,
  keysOf,
  pick,
  UNTOUCHED,
  withInput,
  without,
  type FieldGroups,
  type PendingEdit,
} from "./pending";

/** Sends the changed fields. `expected` has the values that the server must still hold in them. */
export type Save<Values> = (
  changes: Partial<Values>,
  expected: Partial<Values>,
) => Promise<unknown>;

interface TextProps {
  name: string;
  value: string;
  onChange: (event: { target: { value: string } }) => void;
}

export type Edit<Values> = ReturnType<typeof useEdit<Values>>;

type KeyOf<Values, Kind> = string &
  { [Key in keyof Values]: Values[Key] extends Kind ? Key : never }[keyof Values];

/**
 * Tracks the edits to `saved`. Pass the cache's live value, so that untouched fields follow it and
 * a clash can be shown.
 */
export function useEdit<Values>(saved: Values, groups: FieldGroups<Values> = []) {
  const [pending, setPending] = useState<PendingEdit<Values>>(UNTOUCHED);
  const [refused, setRefused] = useState(false);
  const editing = { saved, groups, pending };
  const values: Values = { ...saved, ...pending.typed };
  // A save replaces someone else's change only once a refusal has put it on the screen.
  const clashes = refused ? clashingIn(editing) : [];
  const set = (input: Partial<Values>) =>
    setPending((now) => withInput({ saved, groups, pending: now }, input));

  async function submit(save: Save<Values>): Promise<void> {
    const changes = pick(pending.typed, changedIn(editing));
    const expected = { ...pick(pending.seen, keysOf(changes)), ...pick(saved, clashes) };
    try {
      if (keysOf(changes).length > 0) await save(changes, expected);
    } catch (error) {
      if (isClash(error)) setRefused(true);
      throw error;
    }
    setPending((now) => afterSaving(now, groups, pending.typed));
    setRefused(false);
  }

  return {
    saved,
    values,
    refused,
    clashes,
    set,
    submit,
    isTouched: (key: keyof Values) => key in pending.typed,
    keepTheirs: () => {
      setPending((now) => without(now, clashes));
      setRefused(false);
    },
    /** Returns the props that bind a text or select field. */
    text: (name: KeyOf<Values, string>): TextProps => ({
      name,
      value: values[name] as string,
      onChange: ({ target }) => set({ [name]: target.value } as Partial<Values>),
    }),
    /** Returns the props that bind a checkbox. */
    checkbox: (name: KeyOf<Values, boolean>) => ({
      name,
      checked: values[name] as boolean,
      onChange: ({ target }: { target: { checked: boolean } }) =>
        set({ [name]: target.checked } as Partial<Values>),
    }),
  };
}
