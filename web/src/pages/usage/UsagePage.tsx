/** The page that shows token use and its cost, by day, model, agent, person and task. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ChartColumn, ChevronRight } from "lucide-react";
import type { Usage, Whose } from "@/api";
import { useAgents } from "@/entities/agents/queries";
import { useHasTeammates, useMe } from "@/entities/members/queries";
import { DayChart } from "@/entities/usage/DayChart";
import { usageQuery } from "@/entities/usage/queries";
import { byDay, totalOf } from "@/entities/usage/sums";
import { UsageTable } from "@/entities/usage/UsageTable";
import { useCostText } from "@/entities/usage/useCostText";
import { Prices } from "@/features/set-price/Prices";
import { useFormats } from "@/i18n/formats";
import { Boundary } from "@/ui/Boundary";
import { SelectField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { Breakdown } from "./Breakdown";
import { readUsageParams, SPANS } from "./params";
import { useText } from "./strings";

export function UsagePage() {
  const t = useText();
  const { admin } = useMe();
  const hasTeammates = useHasTeammates();
  const navigate = useNavigate({ from: "/usage" });
  const search = useSearch({ from: "/workspace/usage" });
  const { days = 30, agent, whose = "mine" } = search;
  const choose = (change: object) =>
    void navigate({ search: readUsageParams({ ...search, ...change }) });
  return (
    <Page title={t("usage")}>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-3">
        <SelectField
          hideLabel
          label={t("agent")}
          options={[
            ["", t("allAgents")],
            ...useAgents().map((each) => [each.id, each.display_name] as const),
          ]}
          value={agent ?? ""}
          onChange={({ target }) => choose({ agent: target.value || undefined })}
        />
        <SelectField
          hideLabel
          label={t("span")}
          options={SPANS.map((count) => [String(count), t("lastDays", { count })])}
          value={days}
          onChange={({ target }) => choose({ days: Number(target.value) })}
        />
        {admin && hasTeammates && (
          <div className="max-sm:col-span-2">
            <SelectField
              hideLabel
              label={t("whose")}
              options={(["mine", "workspace"] as const).map((each) => [each, t(each)])}
              value={whose}
              onChange={({ target }) => choose({ whose: target.value })}
            />
          </div>
        )}
      </div>
      <Boundary key={`${agent} ${whose}`}>
        <Figures days={days} agentId={agent} whose={whose} />
      </Boundary>
    </Page>
  );
}

function Figures({ days, agentId, whose }: { days: number; agentId?: string; whose: Whose }) {
  const t = useText();
  const usage = useSuspenseQuery(usageQuery({ days, agent_id: agentId, whose })).data;
  return (
    <>
      {usage.daily.length === 0 ? (
        <Empty icon={ChartColumn} title={t("none")} text={t("noneHint")} />
      ) : (
        <>
          <Days usage={usage} count={days} />
          <Breakdown usage={usage} />
        </>
      )}
      <Prices used={usage.models} />
    </>
  );
}

function Days({ usage, count }: { usage: Usage; count: number }) {
  const t = useText();
  const formats = useFormats();
  const tokens = t("tokens", { total: formats.number(totalOf(usage.total)) });
  return (
    <Section title={`${useCostText()(usage.cost)} · ${tokens}`} text={t("estimateHint")}>
      {usage.cost.unpriced_tokens > 0 && <Note tone="warn" text={t("unpricedHint")} />}
      {usage.total.partial && <Note tone="warn" text={t("partialHint")} />}
      <DayChart days={byDay(usage, count)} />
      <details className="group">
        <summary className="flex h-control w-fit items-center gap-1 text-sm text-soft">
          <ChevronRight className="text-faint transition-transform group-open:rotate-90" />
          {t("asTable")}
        </summary>
        <UsageTable
          heading={t("day")}
          rows={usage.daily
            .map((each) => ({ ...each, key: each.day, name: formats.date(each.day) }))
            .toReversed()}
        />
      </details>
    </Section>
  );
}
