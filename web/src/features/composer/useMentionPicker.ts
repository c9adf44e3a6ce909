/** Offers members while a mention is being typed, and completes it. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId, useState, type KeyboardEvent, type RefObject, type SyntheticEvent } from "react";
import { flushSync } from "react-dom";
import { MENTION_SIGN } from "@/features/messages/mentions";
import { candidatesQuery, type Place } from "@/features/routing/queries";
import { optionsFor, type Option } from "./options";

const BEING_TYPED = new RegExp(`${MENTION_SIGN.source}([^\\s@＠]{0,32})$`, "u");

export type Picker = ReturnType<typeof useMentionPicker>;

export function useMentionPicker(
  place: Place,
  box: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
) {
  const id = useId();
  const [caret, setCaret] = useState<number>();
  const before = text.slice(0, caret ?? 0);
  const mention = BEING_TYPED.exec(before);
  const { offered, awaited } = useOptions(place, mention?.[1]);
  // What the keys did holds only until the text before the caret changes.
  const [keys, setKeys] = useState({ before, index: 0, dismissed: false });
  if (keys.before !== before) setKeys({ before, index: 0, dismissed: false });
  const options = keys.dismissed ? [] : offered;
  const active = options[keys.index] ?? options[0];

  function pick({ handle }: Option) {
    const head = `${text.slice(0, mention?.index)}@${handle} `;
    flushSync(() => {
      setText(head + text.slice(caret).replace(/^ /, ""));
      setCaret(head.length);
    });
    box.current?.setSelectionRange(head.length, head.length);
  }

  /** Whether the key was the picker's to handle. If so, it does nothing else. */
  function takeKey(event: KeyboardEvent): boolean {
    const taken = obey(event);
    if (taken) event.preventDefault();
    return taken;
  }

  function obey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (shiftKey || ctrlKey || metaKey) return false;
    // An Enter that was meant to pick must not send half a mention while the list is on its way.
    if (!active) return key === "Enter" && awaited && !keys.dismissed;
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[key];
    if (step !== undefined) setKeys({ ...keys, index: (keys.index + step) % options.length });
    else if (key === "Escape") setKeys({ ...keys, dismissed: true });
    else if (key === "Enter" || key === "Tab") pick(active);
    else return false;
    return true;
  }

  const trackCaret = (event: SyntheticEvent<HTMLTextAreaElement>) =>
    setCaret(event.currentTarget.selectionStart);
  const boxProps = {
    onInput: trackCaret,
    onSelect: trackCaret,
    onBlur: () => setCaret(undefined),
    "aria-autocomplete": "list",
    "aria-controls": active && id,
    "aria-activedescendant": active && `${id}-${active.handle}`,
  } as const;
  return { id, options, active, pick, takeKey, boxProps };
}

function useOptions(place: Place, typed: string | undefined) {
  // Chinese goes on after a mention with no space, so the first letter's answer serves if whole.
  const [initial = ""] = typed ?? "";
  const first = useCandidates(place, initial, typed !== undefined);
  const narrows = first.data?.has_more === true && typed !== undefined && typed !== initial;
  const narrowed = useCandidates(place, narrows ? typed : initial, narrows);
  const { data, isFetching } = narrows ? narrowed : first;
  if (typed === undefined) return { offered: [], awaited: false };
  const offered =
    isFetching && !data ? [] : optionsFor(typed, data?.items ?? [], place.kind === "channel");
  return { offered, awaited: isFetching };
}

function useCandidates(place: Place, prefix: string, enabled: boolean) {
  return useQuery({
    ...candidatesQuery(place, prefix),
    enabled,
    retry: false,
    placeholderData: keepPreviousData,
  });
}
