/**
 * Reads and writes JSON in the browser's storage. What is under a person's key, such as drafts, is
 * removed when they sign out.
 */
import { useEffect, useState } from "react";

/** The values that did not fit in the browser's storage. They last until the page is closed. */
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

/** Stores a value, or with `undefined` removes it. */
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

/** Like `useState`, but stored, so that it survives its component and a reload. */
export function useStoredState<Value>(storage: Storage, key: string) {
  const [value, setValue] = useState(() => readStored(storage, key) as Value | undefined);
  useEffect(() => writeStored(storage, key, value), [storage, key, value]);
  return [value, setValue] as const;
}
