/** Token use and its cost, by model, agent, the person who asked, and task. */
import { Link } from "@tanstack/react-router";
import type { Usage } from "@/api";
import { useHasTeammates, useMembers } from "@/entities/members/queries";
import { linkToTask } from "@/entities/tasks/links";
import { UsageTable } from "@/entities/usage/UsageTable";
import { Section } from "@/ui/Page";
import { useText } from "./strings";

export function Breakdown({ usage }: { usage: Usage }) {
  const t = useText();
  const members = useMembers();
  const named = (key: string) => ({ key, name: members.get(key)?.display_name });
  return (
    <>
      <Section title={t("byModel")}>
        <UsageTable
          heading={t("model")}
          rows={usage.models.map((each) => ({ ...each, key: each.model, name: each.model }))}
        />
      </Section>
      <Section title={t("byAgent")}>
        <UsageTable
          heading={t("agent")}
          rows={usage.agents.map((each) => ({ ...each, ...named(each.agent_id) }))}
        />
      </Section>
      {useHasTeammates() && (
        <Section title={t("byPerson")}>
          <UsageTable
            heading={t("person")}
            rows={usage.people.map((each) => ({ ...each, ...named(each.person_id) }))}
          />
        </Section>
      )}
      {usage.tasks.length > 0 && (
        <Section title={t("byTask")}>
          <UsageTable
            heading={t("task")}
            rows={usage.tasks.map((each) => ({
              ...each,
              key: each.task_id,
              name: (
                <Link {...linkToTask(each.task_id)} className="reach link">
                  #{each.number} {each.title}
                </Link>
              ),
            }))}
          />
        </Section>
      )}
    </>
  );
}
