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
  type Draft,
  type Groups,
} from "./draft";

/** Sends the changed fields, with what the server must still hold in them. */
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

/** `saved` must follow the cache, so that untouched fields do, and a clash can be shown. */
export function useEdit<Values>(saved: Values, groups: Groups<Values> = []) {
  const [draft, setDraft] = useState<Draft<Values>>(UNTOUCHED);
  const [refused, setRefused] = useState(false);
  const editing = { saved, groups, draft };
  const values: Values = { ...saved, ...draft.typed };
  // A save replaces someone else's change only once a refusal has put it on the screen.
  const clashes = refused ? clashingIn(editing) : [];
  const set = (input: Partial<Values>) =>
    setDraft((now) => withInput({ saved, groups, draft: now }, input));

  async function submit(save: Save<Values>): Promise<void> {
    const changes = pick(draft.typed, changedIn(editing));
    const expected = { ...pick(draft.seen, keysOf(changes)), ...pick(saved, clashes) };
    try {
      if (keysOf(changes).length > 0) await save(changes, expected);
    } catch (error) {
      if (isClash(error)) setRefused(true);
      throw error;
    }
    setDraft((now) => afterSaving(now, groups, draft.typed));
    setRefused(false);
  }

  return {
    saved,
    values,
    refused,
    clashes,
    set,
    submit,
    isTouched: (key: keyof Values) => key in draft.typed,
    keepTheirs: () => {
      setDraft((now) => without(now, clashes));
      setRefused(false);
    },
    /** The props of a text box or a list. */
    text: (name: KeyOf<Values, string>): TextProps => ({
      name,
      value: values[name] as string,
      onChange: ({ target }) => set({ [name]: target.value } as Partial<Values>),
    }),
    /** The props of a tick box. */
    tick: (name: KeyOf<Values, boolean>) => ({
      name,
      checked: values[name] as boolean,
      onChange: ({ target }: { target: { checked: boolean } }) =>
        set({ [name]: target.checked } as Partial<Values>),
    }),
  };
}
