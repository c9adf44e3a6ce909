/** The page of one hook: its deliveries, its brief and its settings. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import type { Hook } from "@/api";
import { ConversationLink } from "@/entities/conversations/ConversationLink";
import { HookStatus } from "@/entities/hooks/chips";
import { textOfFilter } from "@/entities/hooks/filter";
import { hookQuery } from "@/entities/hooks/queries";
import { useHandles } from "@/entities/members/queries";
import { BriefCard, TermsCard } from "@/entities/schedules/BriefCard";
import { HookControls } from "@/features/edit-hook/HookControls";
import { Boundary } from "@/ui/Boundary";
import { ButtonLink } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Page, Section } from "@/ui/Page";
import { Deliveries } from "./Deliveries";
import { useText } from "./strings";

export function HookPage() {
  const t = useText();
  const { hookId } = useParams({ from: "/workspace/hooks/$hookId" });
  return (
    <Page
      title={t("hook")}
      actions={
        <ButtonLink to="/hooks" activeOptions={{ exact: true }}>
          {t("showAll")}
        </ButtonLink>
      }
    >
      <Details hookId={hookId} />
    </Page>
  );
}

function Details({ hookId }: { hookId: string }) {
  const t = useText();
  const handles = useHandles();
  const hook = useSuspenseQuery(hookQuery(hookId)).data;
  const { brief, state, home_id, conversation_id } = hook;
  return (
    <>
      <div className="flex flex-col gap-3">
        <div>
          <h2 className="text-xl font-semibold wrap-anywhere">{brief.title}</h2>
          <p className="mt-1 flex flex-wrap items-center gap-x-3 text-xs text-faint">
            <HookStatus hook={hook} />
            {t("runBy", { agent: handles([hook.agent_id]), author: handles([hook.author_id]) })}
            <ConversationLink {...{ home_id, conversation_id }} />
          </p>
        </div>
        {state === "stopped" && <Note tone="warn" text={t("stoppedHint")} />}
        <HookControls hook={hook} />
      </div>
      <Section title={t("brief")} text={t("briefHint")}>
        <BriefCard brief={brief} />
      </Section>
      <Section title={t("settings")}>
        <Settings hook={hook} />
      </Section>
      <Section title={t("deliveries")}>
        <Boundary>
          <Deliveries hook={hook} />
        </Boundary>
      </Section>
    </>
  );
}

function Settings({ hook: { opens_task, trusted, signature, filter } }: { hook: Hook }) {
  const t = useText();
  const text = textOfFilter(filter);
  const conditions = (["events", "fields", "unless"] as const).filter((part) => text[part]);
  return (
    <TermsCard
      terms={[
        [t("action"), t(opens_task ? "opensTask" : "startsRun")],
        [t("rights"), t(trusted ? "asTrusted" : "asGuest")],
        [t("signature"), t(signature ?? "unsigned")],
        ...conditions.map((part) => [t(part), text[part]] as const),
      ]}
    />
  );
}
