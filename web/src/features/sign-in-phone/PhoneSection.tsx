/** The setting that shows a QR code to sign a phone in, or says how to give Ally an address. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { QrCode } from "lucide-react";
import { useState } from "react";
import type { PhoneLink } from "@/api";
import { createPhoneLink } from "@/entities/members/actions";
import { OneTimeLink } from "@/entities/members/OneTimeLink";
import { useMe } from "@/entities/members/queries";
import { addressQuery } from "@/entities/workspace/address";
import { ActionButton } from "@/ui/ActionButton";
import { CopyLine } from "@/ui/CopyLine";
import { Dialog } from "@/ui/Dialog";
import { Section } from "@/ui/Page";
import { useText } from "./strings";

export function PhoneSection() {
  const t = useText();
  const { handle } = useMe();
  const address = useSuspenseQuery(addressQuery).data;
  const [link, setLink] = useState<PhoneLink>();
  if (address.source === "local" && address.local_only) {
    return (
      <Section title={t("title")} text={t(address.may_change ? "setUp" : "askAdmin")}>
        {address.may_change && <CopyLine text="ally phone" />}
      </Section>
    );
  }
  const button = (
    <ActionButton icon={QrCode} action={() => createPhoneLink().then(setLink)}>
      {t("show")}
    </ActionButton>
  );
  return (
    <Section title={t("title")} text={t("reachedAt", { url: address.url })} action={button}>
      {link && (
        <Dialog title={t("signIn")} onClose={() => setLink(undefined)}>
          <img src={link.qr} alt={t("code")} className="size-64 shrink-0 self-center rounded-lg" />
          <OneTimeLink link={link} purpose={t("scan", { handle })} />
          {address.tailnet && <p className="text-sm text-faint">{t("tailnet")}</p>}
        </Dialog>
      )}
    </Section>
  );
}
