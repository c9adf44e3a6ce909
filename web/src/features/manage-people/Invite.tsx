/** A button that creates an invite link and shows it. */
import { UserPlus } from "lucide-react";
import { useState } from "react";
import type { Link } from "@/api";
import { createInvite } from "@/entities/members/actions";
import { OneTimeLink } from "@/entities/members/OneTimeLink";
import { ActionButton } from "@/ui/ActionButton";
import { Dialog } from "@/ui/Dialog";
import { useText } from "./strings";

export function Invite() {
  const t = useText();
  const [link, setLink] = useState<Link>();
  return (
    <>
      <ActionButton variant="primary" icon={UserPlus} action={() => createInvite().then(setLink)}>
        {t("invite")}
      </ActionButton>
      {link && (
        <Dialog title={t("invite")} onClose={() => setLink(undefined)}>
          <OneTimeLink link={link} purpose={t("inviteUse")} />
        </Dialog>
      )}
    </>
  );
}
