/** Lists a hook's deliveries, newest first, each with what became of it. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Braces, RotateCw, ScrollText } from "lucide-react";
import { useState } from "react";
import type { Hook, HookDelivery } from "@/api";
import { replayDelivery } from "@/entities/hooks/actions";
import { deliveriesQuery, deliveryQuery } from "@/entities/hooks/queries";
import { linkToMessage } from "@/entities/messages/links";
import { linkToRun } from "@/entities/runs/links";
import { RunPhase } from "@/entities/runs/RunStatus";
import { useMayManage } from "@/entities/schedules/useMayManage";
import { linkToTask } from "@/entities/tasks/links";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Badge, Status } from "@/ui/badges";
import { Boundary } from "@/ui/Boundary";
import { ButtonLink, IconButton } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { Dialog } from "@/ui/Dialog";
import { plainText } from "@/ui/markdown/plainText";
import { Note } from "@/ui/Note";
import { Row, Rows } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { TextWithCode } from "@/ui/TextWithCode";
import type { Tone } from "@/ui/tones";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

const TONES: Record<HookDelivery["outcome"], Tone> = {
  started: "good",
  waiting: "accent",
  filtered: "neutral",
  duplicate: "neutral",
  skipped: "warn",
  blocked: "warn",
  rejected: "bad",
};

export function Deliveries({ hook }: { hook: Hook }) {
  const t = useText();
  const pages = usePages("deliveries");
  const { items, has_more } = useSuspenseQuery(deliveriesQuery(hook.id, pages.count)).data;
  if (items.length === 0) return <p className="text-sm text-faint">{t("noDeliveries")}</p>;
  return (
    <>
      <Rows>
        {items.map((delivery) => (
          <DeliveryRow key={delivery.id} hook={hook} delivery={delivery} />
        ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}

function DeliveryRow({ hook, delivery }: { hook: Hook; delivery: HookDelivery }) {
  const t = useText();
  const formats = useFormats();
  const mayManage = useMayManage(hook);
  const { received_at, outcome, event, explanation, run, result, task_id } = delivery;
  const plain = outcome === "waiting" || outcome === "duplicate" || outcome === "skipped";
  const why = plain ? t(`${outcome}Hint`) : <TextWithCode text={explanation} />;
  const link = task_id ? linkToTask(task_id) : result && linkToMessage(result);
  return (
    <Row
      title={
        <>
          {formats.moment(received_at)}
          {run ? <RunPhase run={run} /> : <Status tone={TONES[outcome]}>{t(outcome)}</Status>}
          {event && <span className="font-mono text-xs font-normal text-faint">{event}</span>}
          {delivery.replay_of_id && <Badge>{t("replayed")}</Badge>}
          {delivery.shortened && <Badge tone="warn">{t("shortened")}</Badge>}
        </>
      }
      detail={<p className="line-clamp-3">{result ? plainText(result.text) : why}</p>}
    >
      {mayManage && delivery.replayable && (
        <>
          <BodyButton delivery={delivery} />
          {hook.state === "active" && outcome !== "waiting" && (
            <ActionButton
              variant="quiet"
              icon={RotateCw}
              aria-label={t("replay")}
              action={() => replayDelivery(delivery)}
            />
          )}
        </>
      )}
      {run && (
        <ButtonLink
          {...linkToRun(run.home_id, run.id)}
          variant="quiet"
          icon={ScrollText}
          aria-label={t("viewRun")}
        />
      )}
      {link && <ButtonLink {...link}>{t("open")}</ButtonLink>}
    </Row>
  );
}

function BodyButton({ delivery }: { delivery: HookDelivery }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Braces} label={t("body")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("body")} onClose={() => setOpen(false)}>
          {delivery.shortened && <Note tone="warn" text={t("shortenedNote")} />}
          <Boundary>
            <Body delivery={delivery} />
          </Boundary>
        </Dialog>
      )}
    </>
  );
}

function Body({ delivery }: { delivery: HookDelivery }) {
  const { body } = useSuspenseQuery(deliveryQuery(delivery)).data;
  return <Code code={body ?? ""} wrap capped />;
}
