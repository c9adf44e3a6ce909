/** Shows how much of a project's history is digested into memory, and starts a digest. */
import type { Memory } from "@/api";
import { useAgents } from "@/entities/agents/queries";
import { startDigest } from "@/entities/memory/actions";
import { linkToRun } from "@/entities/runs/links";
import { useLiveRuns } from "@/entities/runs/queries";
import { RunPhase } from "@/entities/runs/RunStatus";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Note } from "@/ui/Note";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

interface Props {
  projectId: string;
  memory: Memory;
}

export function Digest({ projectId, memory }: Props) {
  const t = useText();
  const formats = useFormats();
  const agents = useAgents().filter(({ project_id }) => project_id === projectId);
  const run = useLiveRuns().find(
    ({ purpose, agent_id }) => purpose === "digest" && agents.some(({ id }) => id === agent_id),
  );
  const { waiting_days, succeeded_at, failure } = memory.digest;
  return (
    <Section title={t("digest")} text={t("digestHint")}>
      {failure && <Note tone="warn" text={t("digestFailed", { why: failure })} />}
      <Rows>
        <Row
          title={
            waiting_days.length ? t("waitingDays", { count: waiting_days.length }) : t("upToDate")
          }
          detail={succeeded_at && t("lastDigest", { time: formats.recent(succeeded_at) })}
        >
          {run ? (
            <ButtonLink {...linkToRun(run.home_id, run.id)} variant="quiet">
              <RunPhase run={run} />
            </ButtonLink>
          ) : (
            <>
              <ConfirmButton
                variant="quiet"
                question={t("rebuildQuestion")}
                consequence={t("rebuildConsequence")}
                action={() => startDigest(projectId, "rebuild")}
              >
                {t("rebuild")}
              </ConfirmButton>
              <ActionButton action={() => startDigest(projectId, "now")}>
                {t("digestNow")}
              </ActionButton>
            </>
          )}
        </Row>
      </Rows>
    </Section>
  );
}
