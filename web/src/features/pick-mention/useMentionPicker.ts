/** Offers members while a mention is being typed, and completes it. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type RefObject, type SyntheticEvent } from "react";
import { flushSync } from "react-dom";
import type { ConversationBasics } from "@/entities/conversations/links";
import { AT_SIGNS } from "@/i18n/scripts";
import { MENTION_SIGN } from "@/ui/markdown/mentions";
import { useSuggestionKeys } from "@/ui/useSuggestionKeys";
import { optionsFor, type Option } from "./options";
import { candidatesQuery } from "./queries";

const BEING_TYPED = new RegExp(`${MENTION_SIGN.source}([^\\s${AT_SIGNS}]{0,32})$`, "u");

export type Picker = ReturnType<typeof useMentionPicker>;

export function useMentionPicker(
  place: ConversationBasics,
  box: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
) {
  const [caret, setCaret] = useState<number>();
  const before = text.slice(0, caret ?? 0);
  const mention = BEING_TYPED.exec(before);
  const source = useOptions(place, mention?.[1]);
  const list = useSuggestionKeys({
    ...source,
    typed: before,
    nameOf: ({ handle }) => handle,
    pick,
  });

  function pick({ handle }: Option) {
    const head = `${text.slice(0, mention?.index)}@${handle} `;
    flushSync(() => {
      setText(head + text.slice(caret).replace(/^ /, ""));
      setCaret(head.length);
    });
    box.current?.setSelectionRange(head.length, head.length);
  }

  const trackCaret = (event: SyntheticEvent<HTMLTextAreaElement>) =>
    setCaret(event.currentTarget.selectionStart);
  const boxProps = {
    onInput: trackCaret,
    onSelect: trackCaret,
    onBlur: () => setCaret(undefined),
    "aria-autocomplete": "list",
    ...list.boxProps,
  } as const;
  return { ...list, boxProps };
}

function useOptions(place: ConversationBasics, typed: string | undefined) {
  // Chinese text follows a mention with no space, so each further letter would cause a request.
  // The first letter's candidates are reused, unless the server has more.
  const [initial = ""] = typed ?? "";
  const first = useCandidates(place, initial, typed !== undefined);
  const narrows = first.data?.has_more === true && typed !== undefined && typed !== initial;
  const narrowed = useCandidates(place, narrows ? typed : initial, narrows);
  const { data, isFetching } = narrows ? narrowed : first;
  if (typed === undefined) return { offered: [], loading: false };
  const offered =
    isFetching && !data ? [] : optionsFor(typed, data?.items ?? [], place.kind === "channel");
  return { offered, loading: isFetching };
}

function useCandidates(place: ConversationBasics, prefix: string, enabled: boolean) {
  return useQuery({
    ...candidatesQuery(place, prefix),
    enabled,
    retry: false,
    placeholderData: keepPreviousData,
  });
}
