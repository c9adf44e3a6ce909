/** One scheduled task: its times, its brief and its last results. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { Pause, Pencil, Play, Zap } from "lucide-react";
import { useState } from "react";
import type { Schedule } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { PlaceLink } from "@/entities/conversations/LinkToConversation";
import { useHandles, useMe } from "@/entities/members/queries";
import { cancelSchedule, changeSchedule, fireSchedule } from "@/entities/schedules/actions";
import { ScheduleStatus } from "@/entities/schedules/chips";
import { scheduleQuery } from "@/entities/schedules/queries";
import { hasEnded } from "@/entities/schedules/reducers";
import { useText } from "@/entities/schedules/strings";
import { NextTimes } from "@/features/edit-schedule/RecurrenceFields";
import { EditScheduleDialog, PARTS } from "@/features/edit-schedule/ScheduleDialogs";
import { ActionButton } from "@/ui/ActionButton";
import { Boundary } from "@/ui/Boundary";
import { Button, ButtonLink } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Note } from "@/ui/Note";
import { Card, Page, Section } from "@/ui/Page";
import { Firings } from "./Firings";

export function SchedulePage() {
  const t = useText();
  const { scheduleId } = useParams({ from: "/workspace/schedules/$scheduleId" });
  return (
    <Page
      title={t("schedule")}
      actions={
        <ButtonLink to="/schedules" activeOptions={{ exact: true }}>
          {t("showAll")}
        </ButtonLink>
      }
    >
      <Details scheduleId={scheduleId} />
    </Page>
  );
}

function Details({ scheduleId }: { scheduleId: string }) {
  const t = useText();
  const handles = useHandles();
  const schedule = useSuspenseQuery(scheduleQuery(scheduleId, useMe().language)).data;
  const { brief, state, description, next_times, when, home_id, conversation_id } = schedule;
  return (
    <>
      <div className="flex flex-col gap-3">
        <div>
          <h2 className="text-xl font-semibold wrap-anywhere">{brief.title}</h2>
          <p className="mt-1 flex flex-wrap items-center gap-x-3 text-xs text-faint">
            <ScheduleStatus schedule={schedule} />
            {t("runBy", {
              agent: handles([schedule.agent_id]),
              author: handles([schedule.author_id]),
            })}
            <PlaceLink {...{ home_id, conversation_id }} />
          </p>
        </div>
        {state === "stopped" && <Note tone="warn" text={t("stoppedHint")} />}
        <NextTimes description={description} times={next_times} timezone={when.timezone} />
        <Controls schedule={schedule} />
      </div>
      <Section title={t("brief")} text={t("briefHint")}>
        <Card>
          {PARTS.map((part) => (
            <dl key={part}>
              <dt className="text-xs text-faint">{t(part)}</dt>
              <dd className="wrap-anywhere whitespace-pre-wrap">{brief[part]}</dd>
            </dl>
          ))}
        </Card>
      </Section>
      <Section title={t("results")}>
        <Boundary>
          <Firings scheduleId={scheduleId} />
        </Boundary>
      </Section>
    </>
  );
}

function Controls({ schedule }: { schedule: Schedule }) {
  const t = useText();
  const me = useMe();
  const [editing, setEditing] = useState(false);
  const { id, state, creator_id } = schedule;
  const ownerId = useAgent(schedule.agent_id)?.owner_id;
  const active = state === "active";
  if (state === "cancelled" || (me.id !== creator_id && me.id !== ownerId)) return null;
  return (
    <div className="flex flex-wrap gap-2">
      <ActionButton icon={Zap} action={() => fireSchedule(id)}>
        {t("runNow")}
      </ActionButton>
      <Button icon={Pencil} onClick={() => setEditing(true)}>
        {t("edit")}
      </Button>
      {!hasEnded(schedule) && (
        <>
          <ActionButton
            icon={active ? Pause : Play}
            action={() => changeSchedule(id, { paused: active })}
          >
            {t(active ? "pause" : "resume")}
          </ActionButton>
          <ConfirmButton
            look="quiet"
            question={t("cancelQuestion")}
            consequence={t("cancelConsequence")}
            dismiss={t("keep")}
            action={() => cancelSchedule(schedule)}
          >
            {t("cancel")}
          </ConfirmButton>
        </>
      )}
      {editing && <EditScheduleDialog schedule={schedule} onClose={() => setEditing(false)} />}
    </div>
  );
}
