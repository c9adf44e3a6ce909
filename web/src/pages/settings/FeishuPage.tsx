/** The bridge to Feishu: its connection, one's own link, bound groups and failed deliveries. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import type { FeishuApp, LinkCode } from "@/api";
import { createLinkCode, remove, unlink } from "@/entities/feishu/actions";
import { feishuQuery } from "@/entities/feishu/queries";
import { useMe } from "@/entities/members/queries";
import { Bindings, Failures } from "@/features/connect-feishu/lists";
import { ConsoleSteps, SetupForm } from "@/features/connect-feishu/setup";
import { useText } from "@/features/connect-feishu/strings";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Status } from "@/ui/badges";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { CopyLine } from "@/ui/CopyLine";
import { Note } from "@/ui/Note";
import { Page, Row, Rows, Section } from "@/ui/Page";
import { Empty } from "@/ui/states";

export function FeishuPage() {
  const t = useText();
  return (
    <Page title={t("title")}>
      <Bridge />
    </Page>
  );
}

function Bridge() {
  const t = useText();
  const { admin } = useMe();
  const { app, linked_at, needs } = useSuspenseQuery(feishuQuery).data;
  if (!app && admin) return <SetupForm />;
  if (!app) return <Empty icon={MessagesSquare} title={t("notSetUp")} text={t("askAdmin")} />;
  return (
    <>
      <Connection app={app} />
      {linked_at ? <Linked since={linked_at} /> : <Unlinked bot={app.bot_name} />}
      <Bindings />
      <Failures />
      {admin && <ConsoleSteps needs={needs} />}
      {admin && <SetupForm app={app} />}
    </>
  );
}

function Connection({ app }: { app: FeishuApp }) {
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
              look="quiet"
              question={t("removeQuestion")}
              consequence={t("removeConsequence")}
              action={remove}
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

function Linked({ since }: { since: string }) {
  const t = useText();
  const time = useFormats().moment(since);
  return (
    <Section
      title={t("account")}
      text={t("linked", { time })}
      action={<ActionButton action={unlink}>{t("unlink")}</ActionButton>}
    />
  );
}

function Unlinked({ bot }: { bot: string }) {
  const t = useText();
  const formats = useFormats();
  const [made, setMade] = useState<LinkCode>();
  return (
    <Section
      title={t("account")}
      text={made ? t("sendCode", { bot, time: formats.moment(made.expires_at) }) : t("unlinked")}
      action={
        <ActionButton look="primary" action={() => createLinkCode().then(setMade)}>
          {t("getCode")}
        </ActionButton>
      }
    >
      {made && <CopyLine text={made.code} />}
    </Section>
  );
}
