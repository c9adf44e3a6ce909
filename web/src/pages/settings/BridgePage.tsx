/** A chat service's page: its connection, one's own account, bound channels and failed messages. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useServiceName } from "@/entities/bridges/names";
import { feishuQuery, slackQuery, type Service } from "@/entities/bridges/queries";
import { useMe } from "@/entities/members/queries";
import { Linked, Unlinked } from "@/features/connect-chat/account";
import { Connection } from "@/features/connect-chat/Connection";
import { FeishuForm, FeishuSteps } from "@/features/connect-chat/feishu";
import { Bindings, Failures } from "@/features/connect-chat/lists";
import { SlackForm, SlackSteps } from "@/features/connect-chat/slack";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { useText } from "./strings";

export function SlackPage() {
  return (
    <Page title="Slack">
      <Slack />
    </Page>
  );
}

export function FeishuPage() {
  const t = useText();
  return (
    <Page title={t("feishuTitle")}>
      <Feishu />
    </Page>
  );
}

function Slack() {
  const { app, linked_at, needs } = useSuspenseQuery(slackQuery).data;
  const shown = app && { bot: `@${app.bot_name}`, detail: app.team_name, health: app.health };
  return (
    <Bridge service="slack" app={shown} linkedAt={linked_at}>
      {!app && <SlackSteps needs={needs} />}
      <SlackForm app={app ?? undefined} />
    </Bridge>
  );
}

function Feishu() {
  const { app, linked_at, needs } = useSuspenseQuery(feishuQuery).data;
  const shown = app && {
    bot: app.bot_name || app.app_id,
    detail: `${app.app_id} · ${app.domain}`,
    health: app.health,
  };
  return (
    <Bridge service="feishu" app={shown} linkedAt={linked_at}>
      {app && <FeishuSteps needs={needs} />}
      <FeishuForm key={app?.app_id} app={app ?? undefined} />
    </Bridge>
  );
}

interface Props {
  service: Service;
  app: Omit<ComponentProps<typeof Connection>, "service"> | null;
  linkedAt: string | null;
  /** What admins set the app up with. */
  children: ReactNode;
}

function Bridge({ service, app, linkedAt, children }: Props) {
  const t = useText();
  const { admin } = useMe();
  const name = useServiceName(service);
  if (!app && !admin) {
    const hint = t("askAdmin", { service });
    return <Empty icon={MessagesSquare} title={t("notSetUp", { name })} text={hint} />;
  }
  return (
    <>
      {app && (
        <>
          <Connection service={service} {...app} />
          {linkedAt ? (
            <Linked service={service} since={linkedAt} />
          ) : (
            <Unlinked service={service} bot={app.bot} />
          )}
          <Bindings service={service} />
          <Failures service={service} />
        </>
      )}
      {admin && children}
    </>
  );
}
