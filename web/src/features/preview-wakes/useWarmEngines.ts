/** Tells the server whom a person is writing to, so that those agents' engines are ready. */
import { useEffect, useEffectEvent, useRef } from "react";
import type { Draft } from "@/api";
import type { ConversationBasics } from "@/entities/conversations/links";
import { noteTyping } from "@/entities/wakes/actions";
import { AT_SIGNS } from "@/i18n/scripts";
import { useDebounced } from "@/ui/debounce";
import { useHasListeners } from "./usePreview";

const PAUSE_MS = 300;
/** Well within the time for which a machine keeps an engine. */
const REPEAT_MS = 30_000;
const MENTIONS = new RegExp(`[${AT_SIGNS}]\\S{1,80}`, "g");

export function useWarmEngines(place: ConversationBasics, draft: Draft) {
  const listeners = useHasListeners(place);
  const mentions = useDebounced(draft.text.match(MENTIONS)?.join(" ") ?? "", PAUSE_MS);
  const addressed = { ...draft, text: mentions };
  const whom = JSON.stringify([place.id, addressed]);
  const told = useRef({ whom: "", at: 0 });

  const tell = useEffectEvent(() => {
    const couldWake = listeners || mentions !== "" || (draft.ask_agent_ids ?? []).length > 0;
    const isNews = whom !== told.current.whom || Date.now() - told.current.at > REPEAT_MS;
    if (!couldWake || !isNews) return;
    told.current = { whom, at: Date.now() };
    // If it fails, the run only starts later, and sending names any real fault.
    noteTyping(place.id, addressed).catch(() => undefined);
  });

  useEffect(() => {
    if (draft.text.trim() !== "") tell();
  }, [draft.text, whom]);
}
