/** Shows whether the Feishu bridge is connected, and lets an admin remove it. */
import type { FeishuApp } from "@/api";
import { removeBridge } from "@/entities/feishu/actions";
import { useMe } from "@/entities/members/queries";
import { Status } from "@/ui/badges";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Note } from "@/ui/Note";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

export function Connection({ app }: { app: FeishuApp }) {
  const t = useText();
  const { admin } = useMe();
  const { connected, problem, waiting, failed } = app.health;
  const state = problem ? "down" : "connecting";
  return (
    <Section title={t("connection")} text={t("deliveries", { waiting, failed })}>
      <Rows>
        <Row
          title={
            <>
              {app.bot_name || app.app_id}
              <Status tone={connected ? "good" : "warn"}>
                {t(connected ? "connected" : state)}
              </Status>
            </>
          }
          detail={`${app.app_id} · ${app.domain}`}
        >
          {admin && (
            <ConfirmButton
              variant="quiet"
              question={t("removeQuestion")}
              consequence={t("removeConsequence")}
              action={removeBridge}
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
