/** The page that shows one's agents' token use, by day, agent and task. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { ChartColumn, ChevronRight } from "lucide-react";
import type { Usage } from "@/api";
import { useAgents } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { linkToTask } from "@/entities/tasks/links";
import { DayChart } from "@/entities/usage/DayChart";
import { usageQuery } from "@/entities/usage/queries";
import { byDay, totalOf } from "@/entities/usage/sums";
import { UsageTable } from "@/entities/usage/UsageTable";
import { useFormats } from "@/i18n/formats";
import { Boundary } from "@/ui/Boundary";
import { SelectField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { SPANS } from "./params";
import { useText } from "./strings";

export function UsagePage() {
  const t = useText();
  const me = useMe();
  const navigate = useNavigate({ from: "/usage" });
  const { days = 30, agent } = useSearch({ from: "/workspace/usage" });
  const own = useAgents().filter(({ owner_id }) => owner_id === me.id);
  return (
    <Page title={t("usage")}>
      <div className="grid grid-cols-2 gap-2 sm:w-96">
        <SelectField
          hideLabel
          label={t("agent")}
          options={[
            ["", t("allAgents")],
            ...own.map((each) => [each.id, each.display_name] as const),
          ]}
          value={agent ?? ""}
          onChange={({ target }) =>
            void navigate({ search: { days, agent: target.value || undefined } })
          }
        />
        <SelectField
          hideLabel
          label={t("span")}
          options={SPANS.map((count) => [String(count), t("lastDays", { count })])}
          value={days}
          onChange={({ target }) =>
            void navigate({ search: { days: Number(target.value), agent } })
          }
        />
      </div>
      <Boundary key={agent}>
        <Figures days={days} agentId={agent} />
      </Boundary>
    </Page>
  );
}

function Figures({ days, agentId }: { days: number; agentId?: string }) {
  const t = useText();
  const formats = useFormats();
  const usage = useSuspenseQuery(usageQuery({ days, agent_id: agentId })).data;
  const daily = byDay(usage, days);
  if (usage.days.length === 0)
    return <Empty icon={ChartColumn} title={t("none")} text={t("noneHint")} />;
  return (
    <>
      <Section
        title={t("tokens", { total: formats.number(totalOf(usage.total)) })}
        text={t("hint")}
      >
        {usage.total.partial && <Note tone="warn" text={t("partialHint")} />}
        <DayChart days={daily} />
        <details className="group">
          <summary className="flex h-control w-fit items-center gap-1 text-sm text-soft">
            <ChevronRight className="text-faint transition-transform group-open:rotate-90" />
            {t("asTable")}
          </summary>
          <UsageTable
            heading={t("day")}
            rows={daily
              .filter(({ tokens }) => totalOf(tokens) > 0 || tokens.partial)
              .map(({ day, tokens }) => ({ key: day, name: formats.date(day), tokens }))
              .toReversed()}
          />
        </details>
      </Section>
      <Breakdown usage={usage} />
    </>
  );
}

function Breakdown({ usage }: { usage: Usage }) {
  const t = useText();
  const agents = useAgents();
  const nameOf = (agentId: string) => agents.find(({ id }) => id === agentId)?.display_name;
  return (
    <>
      <Section title={t("byAgent")}>
        <UsageTable
          heading={t("agent")}
          rows={usage.agents.map(({ agent_id, tokens }) => ({
            key: agent_id,
            name: nameOf(agent_id),
            tokens,
          }))}
        />
      </Section>
      {usage.tasks.length > 0 && (
        <Section title={t("byTask")}>
          <UsageTable
            heading={t("task")}
            rows={usage.tasks.map(({ task_id, number, title, tokens }) => ({
              key: task_id,
              name: (
                <Link {...linkToTask(task_id)} className="reach link">
                  #{number} {title}
                </Link>
              ),
              tokens,
            }))}
          />
        </Section>
      )}
    </>
  );
}
