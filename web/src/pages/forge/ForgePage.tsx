/** The page on which a project's owner sees its forge, and chooses what Ally does there unasked. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { GitPullRequest, RotateCw } from "lucide-react";
import type { ForgeChange, ProjectForge, PullRequest, Unapproved } from "@/api";
import { SettingLines } from "@/entities/allowances/SettingLines";
import { changeForge } from "@/entities/forges/actions";
import { forgeQuery } from "@/entities/forges/queries";
import { useChoiceText } from "@/entities/forges/strings";
import { projectsQuery } from "@/entities/projects/queries";
import { TaskLink } from "@/entities/tasks/chips";
import { useTask } from "@/entities/tasks/queries";
import { useErrorText } from "@/i18n/errors";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Note } from "@/ui/Note";
import { OutsideLink } from "@/ui/OutsideLink";
import { Card, Page, Row, Rows, Section } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { Switch } from "@/ui/Switch";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

const CHOICES = [
  "read_writers",
  "trust_writers",
  "open_pull_requests",
  "push_fixes",
  "auto_merge",
] as const;

type Change = (change: ForgeChange) => Promise<ProjectForge>;

export function ForgePage() {
  const t = useText();
  const { projectId } = useParams({ from: "/workspace/projects/$projectId/forge" });
  const project = useQuery(projectsQuery).data?.find(({ id }) => id === projectId);
  return (
    <Page title={project ? t("forgeOf", project) : t("forge")}>
      <Sections projectId={projectId} />
    </Page>
  );
}

function Sections({ projectId }: { projectId: string }) {
  const t = useText();
  const describeError = useErrorText();
  const { data: forge, refetch } = useSuspenseQuery(forgeQuery(projectId));
  const { url, problem, unapproved, held_up } = forge;
  const change: Change = (body) => changeForge(projectId, body);
  if (!url && !problem && !unapproved)
    return <Empty icon={GitPullRequest} title={t("none")} text={t("noneHint")} />;
  return (
    <>
      {problem && problem.code !== "forge_unapproved" && (
        <div className="flex flex-col items-start gap-2">
          <Note tone="warn" text={describeError(problem)} />
          <ActionButton icon={RotateCw} action={() => refetch({ throwOnError: true })}>
            {t("tryAgain")}
          </ActionButton>
        </div>
      )}
      {unapproved && <Waiting unapproved={unapproved} change={change} />}
      {held_up.length > 0 && (
        <Section title={t("heldUp")}>
          <Rows>
            {held_up.map((pull) => (
              <HeldUp key={pull.task_id} pull={pull} />
            ))}
          </Rows>
        </Section>
      )}
      {url && <Connection forge={forge} />}
      <Choices forge={forge} change={change} />
    </>
  );
}

function Waiting({ unapproved, change }: { unapproved: Unapproved; change: Change }) {
  const t = useText();
  async function approve() {
    if ((await change({ approve: unapproved.fingerprint })).unapproved) toast(t("changedAgain"));
  }
  return (
    <Section title={t("waiting")} text={t("waitingHint")}>
      <Card>
        <SettingLines lines={unapproved.command.split("\n")} />
        <ActionButton variant="primary" className="self-start" action={approve}>
          {t("approve")}
        </ActionButton>
      </Card>
    </Section>
  );
}

function HeldUp({ pull: { task_id, problem } }: { pull: PullRequest }) {
  const describeError = useErrorText();
  const task = useTask(task_id);
  return <Row title={task && <TaskLink task={task} />} detail={describeError(problem)} />;
}

function Connection({ forge: { url, login, followed, policy } }: { forge: ProjectForge }) {
  const t = useText();
  const formats = useFormats();
  const facts = [
    [
      "repository",
      <OutsideLink key="url" url={url}>
        {url}
      </OutsideLink>,
    ],
    ["login", login],
    ["followed", formats.number(followed)],
    ["label", policy.label],
    ["read", formats.list(policy.read)],
    ["trust", formats.list(policy.trust)],
  ] as const;
  return (
    <Section title={t("connection")} text={t("connectionHint")}>
      <Card>
        <dl className="grid gap-x-6 text-sm wrap-anywhere sm:grid-cols-[auto_1fr] sm:gap-y-2">
          {facts
            .filter(([, value]) => value)
            .map(([name, value]) => (
              <div key={name} className="max-sm:not-first:mt-2 sm:contents">
                <dt className="text-faint">{t(name)}</dt>
                <dd>{value}</dd>
              </div>
            ))}
        </dl>
      </Card>
    </Section>
  );
}

function Choices({ forge, change }: { forge: ProjectForge; change: Change }) {
  const t = useText();
  const choice = useChoiceText();
  return (
    <Section title={t("choices")} text={t("choicesHint")}>
      <Card>
        {CHOICES.map((name) => {
          const locked = forge.from_settings.includes(name);
          const meaning = choice(`${name}_hint`);
          return (
            <Switch
              key={name}
              label={choice(name)}
              hint={locked ? t("locked", { meaning, name }) : meaning}
              checked={forge.policy[name]}
              disabled={locked}
              action={(on) => change({ [name]: on })}
            />
          );
        })}
      </Card>
    </Section>
  );
}
