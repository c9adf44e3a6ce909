/** Shows whether a bridge is connected, and lets an admin remove it. */
import type { BridgeHealth } from "@/api";
import { removeBridge } from "@/entities/bridges/actions";
import { useServiceName } from "@/entities/bridges/names";
import type { Service } from "@/entities/bridges/queries";
import { useMe } from "@/entities/members/queries";
import { Status } from "@/ui/badges";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Note } from "@/ui/Note";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

interface Props {
  service: Service;
  bot: string;
  detail: string;
  health: BridgeHealth;
}

export function Connection({ service, bot, detail, health }: Props) {
  const t = useText();
  const { admin } = useMe();
  const name = useServiceName(service);
  const { connected, refused, problem, waiting, failed } = health;
  const trying = problem ? "down" : "connecting";
  return (
    <Section title={t("connection")} text={t("deliveries", { waiting, failed })}>
      <Rows>
        <Row
          title={
            <>
              {bot}
              {refused ? (
                <Status tone="bad">{t("needsAdmin")}</Status>
              ) : (
                <Status tone={connected ? "good" : "warn"}>
                  {t(connected ? "connected" : trying)}
                </Status>
              )}
            </>
          }
          detail={detail}
        >
          {admin && (
            <ConfirmButton
              variant="quiet"
              question={t("removeQuestion", { name })}
              consequence={t("removeConsequence")}
              action={() => removeBridge(service)}
            >
              {t("remove")}
            </ConfirmButton>
          )}
        </Row>
      </Rows>
      {problem && <Note tone="warn" text={problem} />}
    </Section>
  );
}
