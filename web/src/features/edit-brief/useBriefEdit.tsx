/** What editing a brief takes, while someone else may be rewriting it. */
import { useState } from "react";
import type { Brief, Hook, Schedule } from "@/api";
import { useMe } from "@/entities/members/queries";
import { BRIEF_PARTS } from "@/entities/schedules/brief";
import type { FieldDescriptions } from "@/ui/edit/EditForm";
import { pick } from "@/ui/edit/pending";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

const BRIEF = ["title", ...BRIEF_PARTS] as const;

export const BLANK: Brief = { title: "", instructions: "", inputs: "", output: "", if_blocked: "" };

export function useBriefEdit(
  { brief, author_id }: Schedule | Hook,
  isTouched: (part: keyof Brief) => boolean,
) {
  const t = useText();
  const me = useMe();
  const [opened] = useState(brief);
  const rewritten = BRIEF.some((part) => brief[part] !== opened[part] && !isTouched(part));
  const descriptions: FieldDescriptions<Brief> = Object.fromEntries(
    BRIEF.map((part) => [part, [t(part), brief[part]]]),
  );

  /** Returns the brief's share of a change, and of what that change expects. */
  function toSave(changes: Partial<Brief>, expected: Partial<Brief>) {
    const [parts, seen] = [pick<Brief>(changes, BRIEF), pick<Brief>(expected, BRIEF)];
    if (Object.keys(parts).length === 0) return {};
    // Changing one part makes the whole brief one's own, so someone else's words must be as shown.
    const own = author_id === me.id;
    return {
      brief: parts,
      expected: own ? { author_id, brief: seen } : { brief: { ...brief, ...seen } },
    };
  }

  const warning = rewritten && <Note tone="warn" text={t("rewrittenMeanwhile")} />;
  return { descriptions, toSave, warning };
}
