/** What this browser keeps for one person, such as drafts. Signing out removes it. */
import { useEffect, useState } from "react";

/** What a full store refused. It lasts as long as the page. */
const unsaved = new Map<string, unknown>();

export function personalKey(meId: string, name: string): string {
  return `ally.${meId}.${name}`;
}

export function clearStoredFor(meId: string): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(personalKey(meId, ""))) localStorage.removeItem(key);
  }
}

export function readStored(storage: Storage, key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(storage.getItem(key) ?? "null") ?? undefined;
  } catch (error) {
    console.warn(`${key} is unreadable, so it starts anew.`, error);
    return undefined;
  }
}

/** Keep a value, or with `undefined` drop it. */
export function writeStored(storage: Storage, key: string, value: unknown): void {
  try {
    if (value === undefined) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch (error) {
    unsaved.set(key, value);
    console.warn(`${key} will not outlast this page.`, error);
  }
}

/** State that outlasts its component, and a reload. */
export function useStoredState<Value>(storage: Storage, key: string) {
  const [value, setValue] = useState(() => readStored(storage, key) as Value | undefined);
  useEffect(() => writeStored(storage, key, value), [storage, key, value]);
  return [value, setValue] as const;
}
