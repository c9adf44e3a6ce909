/**
 * The hints that tell a writer, before sending, which agents can read a message and whom it wakes.
 */
import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { BellOff, Eye, EyeOff, Zap, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError, type Preview } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import type { ConversationBasics } from "@/entities/conversations/links";
import { eligibilityQuery } from "@/entities/grants/queries";
import { useHandles } from "@/entities/members/queries";
import { byOutcome, isAddressed } from "@/entities/wakes/verdicts";
import { useErrorText } from "@/i18n/errors";
import { Note } from "@/ui/Note";
import { useHintText } from "./strings";

const MAX_EXPLAINED = 2;

export function ContextHint({ place }: { place: ConversationBasics }) {
  const t = useHintText();
  const handles = useHandles();
  const enabled = useAgentsIn(place.home_id).length > 0;
  const { data } = useQuery({ ...eligibilityQuery(place), enabled });
  if (!enabled || !data) return null;
  const readers = data.filter(({ basis }) => basis !== null).map(({ agent_id }) => agent_id);
  return readers.length > 0 ? (
    <Hint icon={Eye}>{t("context", { agents: handles(readers) })}</Hint>
  ) : (
    <Hint icon={EyeOff}>{t("noContext")}</Hint>
  );
}

export function WakeHint({ preview }: { preview?: Preview }) {
  const t = useHintText();
  const describeError = useErrorText();
  const handles = useHandles();
  if (!preview) return null;
  if (preview.refusal) {
    const { code, message } = preview.refusal;
    return (
      <div className="basis-full">
        <Note tone="bad" text={describeError(new ApiError(422, code, message))} />
      </div>
    );
  }
  const { woken, missed } = byOutcome(preview.agents.filter(isAddressed));
  // A bystander in a thread has not asked for anything, so that needs no warning.
  const notWoken = missed.filter(({ reason }) => reason !== "not_owners_reply");
  const agents = (some: typeof woken) => ({ agents: handles(some.map((each) => each.agent_id)) });
  return (
    <div role="status" className="flex flex-wrap gap-x-4 gap-y-1 empty:hidden">
      {woken.length > 0 && (
        <Hint icon={Zap} className="font-medium text-accent">
          {t("wakes", agents(woken))}
        </Hint>
      )}
      {notWoken.length > MAX_EXPLAINED ? (
        <Hint icon={BellOff} className="text-warn">
          {t("wakesNot", agents(notWoken))}
        </Hint>
      ) : (
        notWoken.map((each) => (
          <Hint key={each.agent_id} icon={BellOff} className="text-warn">
            {t("wakesNot", agents([each]))} · {each.explanation}
          </Hint>
        ))
      )}
    </div>
  );
}

/** Warns that woken agents cannot read a thread's root message. `children` offer to quote it. */
export function RootWithheld({ preview, children }: { preview?: Preview; children: ReactNode }) {
  const t = useHintText();
  const handles = useHandles();
  if (!preview?.root_withheld_from.length || preview.refusal) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 rounded-md bg-warn-wash py-1.5 ps-3 pe-1.5 text-sm">
      <p className="grow basis-48 wrap-anywhere text-warn">
        {t("rootWithheld", { agents: handles(preview.root_withheld_from) })}
      </p>
      {children}
    </div>
  );
}

function Hint(props: { icon: LucideIcon; className?: string; children: ReactNode }) {
  return (
    <p className={clsx("flex gap-1.5 text-xs wrap-anywhere", props.className ?? "text-faint")}>
      <props.icon className="mt-0.5 size-3.5" />
      <span>{props.children}</span>
    </p>
  );
}
