/** The section of the settings where one links an account at the single sign-on provider. */
import type { Sso } from "@/api";
import { unlinkAccount } from "@/entities/sso/actions";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Row, Rows, Section } from "@/ui/Page";
import { leaveToLink } from "./provider";
import { useText } from "./strings";

export function AccountSection({ sso, admin }: { sso: Sso; admin: boolean }) {
  const t = useText();
  const { name, account, passwords } = sso;
  if (!name && !admin) return null;
  return (
    <Section
      title={t("sso")}
      text={t(passwords ? "ssoPurpose" : "ssoOnly")}
      action={admin && <ButtonLink to="/settings/sso">{t(name ? "manage" : "setUp")}</ButtonLink>}
    >
      {name && (
        <Rows>
          <Row title={name} detail={account ? t("linkedAs", { account }) : t("notLinked")}>
            {!account && (
              <ActionButton action={() => leaveToLink("/settings")}>{t("link")}</ActionButton>
            )}
            {account && passwords && (
              <ConfirmButton
                question={t("unlinkQuestion", { account })}
                consequence={t("unlinkConsequence")}
                action={unlinkAccount}
              >
                {t("unlink")}
              </ConfirmButton>
            )}
          </Row>
        </Rows>
      )}
    </Section>
  );
}
