/**
 * The Feishu bridge's page: its connection, one's own account, bound groups and failed messages.
 */
import { useSuspenseQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { feishuQuery } from "@/entities/feishu/queries";
import { useMe } from "@/entities/members/queries";
import { Linked, Unlinked } from "@/features/connect-feishu/account";
import { Connection } from "@/features/connect-feishu/Connection";
import { Bindings, Failures } from "@/features/connect-feishu/lists";
import { ConsoleSteps, SetupForm } from "@/features/connect-feishu/setup";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { useText } from "./strings";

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
