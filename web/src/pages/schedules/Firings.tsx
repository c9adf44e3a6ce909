/** Lists a scheduled task's last results, newest first. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import type { Firing } from "@/api";
import { linkToMessage } from "@/entities/messages/links";
import { linkToRun } from "@/entities/runs/links";
import { RunPhase } from "@/entities/runs/RunStatus";
import { firingsQuery } from "@/entities/schedules/queries";
import { useFormats } from "@/i18n/formats";
import { Badge, Status } from "@/ui/badges";
import { ButtonLink } from "@/ui/Button";
import { plainText } from "@/ui/markdown/plainText";
import { Row, Rows } from "@/ui/Page";
import { useText } from "./strings";

export function Firings({ scheduleId }: { scheduleId: string }) {
  const t = useText();
  const firings = useSuspenseQuery(firingsQuery(scheduleId)).data;
  if (firings.length === 0) return <p className="text-sm text-faint">{t("noResults")}</p>;
  return (
    <Rows>
      {firings.map((firing) => (
        <FiringRow key={firing.id} firing={firing} />
      ))}
    </Rows>
  );
}

function FiringRow({ firing }: { firing: Firing }) {
  const t = useText();
  const formats = useFormats();
  const { due_at, outcome, count, by_hand, explanation, run, result } = firing;
  const why = outcome === "missed" || outcome === "skipped" ? t(`${outcome}Hint`) : explanation;
  return (
    <Row
      title={
        <>
          {formats.moment(due_at)}
          {run ? <RunPhase run={run} /> : <Status tone="warn">{t(outcome)}</Status>}
          {count > 1 && <Badge>{t("inARow", { count })}</Badge>}
          {by_hand && <Badge>{t("byHand")}</Badge>}
        </>
      }
      detail={<p className="line-clamp-3">{result ? plainText(result.text) : why}</p>}
    >
      {run && (
        <ButtonLink
          {...linkToRun(run.home_id, run.id)}
          variant="quiet"
          icon={ScrollText}
          aria-label={t("viewRun")}
        />
      )}
      {result && <ButtonLink {...linkToMessage(result)}>{t("open")}</ButtonLink>}
    </Row>
  );
}
