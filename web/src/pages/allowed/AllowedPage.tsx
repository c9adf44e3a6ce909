/**
 * The page on which a project's owner sees and withdraws what its runs may do beyond their sandbox.
 */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import type { Allowance, ProjectSetting } from "@/api";
import { withdrawAllowance } from "@/entities/allowances/actions";
import { allowedQuery } from "@/entities/allowances/queries";
import { settingLine } from "@/entities/allowances/settingLine";
import { SettingLines } from "@/entities/allowances/SettingLines";
import { projectsQuery } from "@/entities/projects/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Badge } from "@/ui/badges";
import { Note } from "@/ui/Note";
import { Card, Page, Row, Rows, Section } from "@/ui/Page";
import { revealHidden } from "@/ui/revealHidden";
import { useText } from "./strings";

export function AllowedPage() {
  const t = useText();
  const { projectId } = useParams({ from: "/workspace/projects/$projectId/allowed" });
  const project = useQuery(projectsQuery).data?.find(({ id }) => id === projectId);
  return (
    <Page title={project ? t("allowedIn", project) : t("allowed")}>
      <Lists projectId={projectId} />
    </Page>
  );
}

function Lists({ projectId }: { projectId: string }) {
  const t = useText();
  const { data } = useSuspenseQuery(allowedQuery(projectId));
  return (
    <>
      {data.problem && <Note tone="warn" text={t("unreadable", data)} />}
      <Settings title={t("waiting")} text={t("waitingHint")} settings={data.waiting} />
      <Section title={t("hosts")} text={t("hostsHint")}>
        <Allowances projectId={projectId} allowances={data.hosts} none={t("noHosts")} />
      </Section>
      <Section title={t("prefixes")} text={t("prefixesHint")}>
        <Allowances projectId={projectId} allowances={data.prefixes} none={t("noPrefixes")} />
      </Section>
      <Settings title={t("approved")} text={t("approvedHint")} settings={data.approved} />
    </>
  );
}

function Allowances(props: { projectId: string; allowances: Allowance[]; none: string }) {
  const t = useText();
  return (
    <Rows>
      {props.allowances.length === 0 && (
        <li className="px-3.5 py-2.5 text-sm text-faint">{props.none}</li>
      )}
      {props.allowances.map(({ id, value, from_settings }) => (
        <Row
          key={id}
          title={
            <span className="font-mono text-xs/5 whitespace-pre-wrap">{revealHidden(value)}</span>
          }
        >
          {from_settings ? (
            <Badge>{t("fromSettings")}</Badge>
          ) : (
            <ActionButton
              aria-label={t("withdrawNamed", { value: revealHidden(value) })}
              action={() => withdrawAllowance(props.projectId, id)}
            >
              {t("withdraw")}
            </ActionButton>
          )}
        </Row>
      ))}
    </Rows>
  );
}

function Settings(props: { title: string; text: string; settings: ProjectSetting[] }) {
  if (props.settings.length === 0) return null;
  return (
    <Section title={props.title} text={props.text}>
      <Card>
        <SettingLines lines={props.settings.map(settingLine)} />
      </Card>
    </Section>
  );
}
