/** Asks the server whom a draft would wake, when it could wake anyone at all. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Draft, Preview } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import type { ConversationBasics } from "@/entities/conversations/links";
import { previewQuery } from "@/entities/wakes/queries";
import { AT_SIGNS } from "@/i18n/scripts";
import { useDebounced } from "@/ui/debounce";

const PAUSE_MS = 300;
const ANY_AT_SIGN = new RegExp(`[${AT_SIGNS}]`);

/** Whether an agent may be woken here with no mention. */
export function useHasListeners(place: ConversationBasics): boolean {
  return useAgentsIn(place.id).length > 0 && place.kind !== "channel";
}

export function usePreview(
  place: ConversationBasics,
  draft: Draft,
  hasContent: boolean,
): Preview | undefined {
  const listeners = useHasListeners(place);
  const { ask_agent_ids = [] } = draft;
  // Only mentions matter to routing, so all text without one has the same answer.
  const typed = ANY_AT_SIGN.test(draft.text) ? draft.text : "";
  const text = useDebounced(typed, PAUSE_MS);
  const wakesUnnamed = ask_agent_ids.length > 0 || (listeners && hasContent);
  const couldWake = wakesUnnamed || (typed !== "" && text !== "");
  const { data } = useQuery({
    ...previewQuery(place, { ...draft, text: typed && text, ask_agent_ids }),
    enabled: couldWake,
    placeholderData: keepPreviousData,
  });
  return couldWake ? data : undefined;
}
