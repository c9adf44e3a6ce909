/** Redirects a copied message link to the conversation that holds the message. */
import { useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { hasStatus } from "@/api";
import { linkToMessage } from "@/entities/messages/links";
import { messageQuery } from "@/entities/messages/queries";
import { ButtonLink } from "@/ui/Button";
import { Page } from "@/ui/Page";
import { Redirect } from "@/ui/Redirect";
import { Empty, Failed, Loading } from "@/ui/states";
import { useText } from "./strings";

export function MessagePage() {
  const t = useText();
  const { messageId } = useParams({ from: "/workspace/m/$messageId" });
  const { data, error, refetch } = useQuery(messageQuery(messageId));
  if (data) return <Redirect link={linkToMessage(data)} />;
  if (!error) return <Loading />;
  return (
    <Page title={t("messages")}>
      {hasStatus(error, 404) ? (
        <Empty icon={Lock} title={t("missing")} text={t("missingHint")}>
          <ButtonLink to="/">{t("goToStart")}</ButtonLink>
        </Empty>
      ) : (
        <Failed error={error} retry={() => void refetch()} />
      )}
    </Page>
  );
}
