/** The page that lists the hooks of every conversation that the person reads. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { Plus, Webhook } from "lucide-react";
import { useState } from "react";
import type { Hook } from "@/api";
import { useAgentsOpenToMe } from "@/entities/agents/queries";
import { useConversationLabel } from "@/entities/conversations/names";
import { HookStatus } from "@/entities/hooks/chips";
import { hooksQuery } from "@/entities/hooks/queries";
import { Avatar } from "@/entities/members/Avatar";
import { useMembers } from "@/entities/members/queries";
import { NewHookDialog } from "@/features/edit-hook/HookDialogs";
import { useFormats } from "@/i18n/formats";
import { Button, ButtonLink } from "@/ui/Button";
import { Page, Row, Rows, Section } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

export function HooksPage() {
  const t = useText();
  const { ended = false } = useSearch({ from: "/workspace/hooks" });
  const [creating, setCreating] = useState(false);
  const agents = useAgentsOpenToMe();
  const nextStep = agents.length ? (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      {t("newShort")}
    </Button>
  ) : (
    <ButtonLink to="/agents">{t("addAgent")}</ButtonLink>
  );
  return (
    <Page title={t("hooks")} actions={nextStep}>
      <Section
        title={t(ended ? "ended" : "standing")}
        text={t(ended ? "endedHint" : "hint")}
        action={
          <ButtonLink to="/hooks" search={{ ended: ended ? undefined : true }}>
            {t(ended ? "showStanding" : "showEnded")}
          </ButtonLink>
        }
      >
        <HookList ended={ended} />
      </Section>
      {creating && <NewHookDialog agents={agents} onClose={() => setCreating(false)} />}
    </Page>
  );
}

function HookList({ ended }: { ended: boolean }) {
  const t = useText();
  const pages = usePages("hooks");
  const { items, has_more } = useSuspenseQuery(hooksQuery(ended, pages.count)).data;
  if (items.length === 0)
    return (
      <Empty icon={Webhook} title={t("none")} text={t(ended ? "noneEndedHint" : "noneHint")} />
    );
  return (
    <>
      <Rows>
        {items
          .toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at))
          .map((hook) => (
            <HookRow key={hook.id} hook={hook} />
          ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}

function HookRow({ hook }: { hook: Hook }) {
  const t = useText();
  const formats = useFormats();
  const labelOf = useConversationLabel();
  const { id, agent_id, home_id, brief, last_delivery_at } = hook;
  const last = last_delivery_at && t("last", { time: formats.recent(last_delivery_at) });
  return (
    <Row
      leading={<Avatar member={useMembers().get(agent_id)} />}
      title={
        <>
          <Link
            to="/hooks/$hookId"
            params={{ hookId: id }}
            className="before:absolute before:inset-0 hover:before:bg-hover"
          >
            {brief.title}
          </Link>
          <HookStatus hook={hook} />
        </>
      }
      detail={`${labelOf({ home_id, conversation_id: home_id })} · ${last ?? t("neverCalled")}`}
    />
  );
}
