/** The page that lists the scheduled tasks of every conversation that the person reads. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { CalendarClock, Plus } from "lucide-react";
import { useState } from "react";
import type { Schedule } from "@/api";
import { useAgentsOpenToMe } from "@/entities/agents/queries";
import { useConversationLabel } from "@/entities/conversations/names";
import { Avatar } from "@/entities/members/Avatar";
import { useMe, useMembers } from "@/entities/members/queries";
import { ScheduleStatus } from "@/entities/schedules/chips";
import { schedulesQuery } from "@/entities/schedules/queries";
import { NewScheduleDialog } from "@/features/edit-schedule/ScheduleDialogs";
import { useFormats } from "@/i18n/formats";
import { Button, ButtonLink } from "@/ui/Button";
import { Page, Row, Rows, Section } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

export function SchedulesPage() {
  const t = useText();
  const { ended = false } = useSearch({ from: "/workspace/schedules" });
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
    <Page title={t("schedules")} actions={nextStep}>
      <Section
        title={t(ended ? "ended" : "standing")}
        text={t(ended ? "endedHint" : "hint")}
        action={
          <ButtonLink to="/schedules" search={{ ended: ended ? undefined : true }}>
            {t(ended ? "showStanding" : "showEnded")}
          </ButtonLink>
        }
      >
        <ScheduleList ended={ended} hasAgent={agents.length > 0} />
      </Section>
      {creating && <NewScheduleDialog agents={agents} onClose={() => setCreating(false)} />}
    </Page>
  );
}

function ScheduleList({ ended, hasAgent }: { ended: boolean; hasAgent: boolean }) {
  const t = useText();
  const pages = usePages("schedules");
  const { language } = useMe();
  const { items, has_more } = useSuspenseQuery(schedulesQuery(ended, pages.count, language)).data;
  if (items.length === 0)
    return (
      <Empty
        icon={CalendarClock}
        title={t("none")}
        text={t(ended ? "noneEndedHint" : hasAgent ? "noneHint" : "noAgentHint")}
      />
    );
  return (
    <>
      <Rows>
        {items
          .toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at))
          .map((schedule) => (
            <ScheduleRow key={schedule.id} schedule={schedule} />
          ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}

function ScheduleRow({ schedule }: { schedule: Schedule }) {
  const t = useText();
  const formats = useFormats();
  const labelOf = useConversationLabel();
  const { id, agent_id, home_id, brief, description, next_run_at } = schedule;
  const next = next_run_at && t("next", { time: formats.recent(next_run_at) });
  return (
    <Row
      leading={<Avatar member={useMembers().get(agent_id)} />}
      title={
        <>
          <Link
            to="/schedules/$scheduleId"
            params={{ scheduleId: id }}
            className="before:absolute before:inset-0 hover:before:bg-hover"
          >
            {brief.title}
          </Link>
          <ScheduleStatus schedule={schedule} />
        </>
      }
      detail={
        <>
          <p className="text-soft">{description}</p>
          <p className="text-xs">
            {[labelOf({ home_id, conversation_id: home_id }), next].filter(Boolean).join(" · ")}
          </p>
        </>
      }
    />
  );
}
