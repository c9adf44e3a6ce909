/** Links one's account in a chat service to Ally, and unlinks it. */
import { useState } from "react";
import type { LinkCode } from "@/api";
import { createLinkCode, unlink } from "@/entities/bridges/actions";
import type { Service } from "@/entities/bridges/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { CopyLine } from "@/ui/CopyLine";
import { Section } from "@/ui/Page";
import { useText } from "./strings";

export function Linked({ service, since }: { service: Service; since: string }) {
  const t = useText();
  const time = useFormats().moment(since);
  return (
    <Section
      title={t("account")}
      text={t("linked", { time })}
      action={<ActionButton action={() => unlink(service)}>{t("unlink")}</ActionButton>}
    />
  );
}

export function Unlinked({ service, bot }: { service: Service; bot: string }) {
  const t = useText();
  const formats = useFormats();
  const [made, setMade] = useState<LinkCode>();
  return (
    <Section
      title={t("account")}
      text={made ? t("sendCode", { bot, time: formats.moment(made.expires_at) }) : t("unlinked")}
      action={
        <ActionButton variant="primary" action={() => createLinkCode(service).then(setMade)}>
          {t("getCode")}
        </ActionButton>
      }
    >
      {made && <CopyLine text={made.code} />}
    </Section>
  );
}
