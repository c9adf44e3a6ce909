/** The page of one scheduled task: its times, its brief and its last results. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { ConversationLink } from "@/entities/conversations/ConversationLink";
import { useHandles, useMe } from "@/entities/members/queries";
import { BriefCard } from "@/entities/schedules/BriefCard";
import { ScheduleStatus } from "@/entities/schedules/chips";
import { NextTimes } from "@/entities/schedules/NextTimes";
import { scheduleQuery } from "@/entities/schedules/queries";
import { ScheduleControls } from "@/features/edit-schedule/ScheduleControls";
import { Boundary } from "@/ui/Boundary";
import { ButtonLink } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Page, Section } from "@/ui/Page";
import { Firings } from "./Firings";
import { useText } from "./strings";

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
            <ConversationLink {...{ home_id, conversation_id }} />
          </p>
        </div>
        {state === "stopped" && <Note tone="warn" text={t("stoppedHint")} />}
        <NextTimes description={description} times={next_times} timezone={when.timezone} />
        <ScheduleControls schedule={schedule} />
      </div>
      <Section title={t("brief")} text={t("briefHint")}>
        <BriefCard brief={brief} />
      </Section>
      <Section title={t("results")}>
        <Boundary>
          <Firings scheduleId={scheduleId} />
        </Boundary>
      </Section>
    </>
  );
}
