/** The page where an admin sets up single sign-on. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useMe } from "@/entities/members/queries";
import { ssoQuery } from "@/entities/sso/queries";
import { ProviderForm } from "@/features/set-up-sso/ProviderForm";
import { Admission, Passwords, RemoveProvider } from "@/features/set-up-sso/rules";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { useText } from "./strings";

export function SsoPage() {
  const t = useText();
  const { admin } = useMe();
  const sso = useSuspenseQuery(ssoQuery).data;
  const { settings } = sso;
  return (
    <Page title={t("sso")} actions={settings && <RemoveProvider />}>
      {admin ? (
        <ProviderForm sso={sso} />
      ) : (
        <Empty icon={KeyRound} title={t("adminOnly")} text={t("linkInSettings")} />
      )}
      {settings && <Admission settings={settings} />}
      {settings && <Passwords on={sso.passwords} unlinkedIds={settings.unlinked_ids} />}
    </Page>
  );
}
