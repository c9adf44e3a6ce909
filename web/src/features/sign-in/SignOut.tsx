/** The sign-out button. It first warns a person who has no way to come back. */
import { useQuery } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { useMe } from "@/entities/members/queries";
import { ssoQuery } from "@/entities/sso/queries";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { hasWayBack, signOut } from "./actions";
import { useText } from "./strings";

export function SignOut() {
  const t = useText();
  const me = useMe();
  const sso = useQuery(ssoQuery).data;
  const button = { icon: LogOut, action: () => signOut(me.id), children: t("signOut") };
  if (hasWayBack(me, sso)) return <ActionButton {...button} />;
  return (
    <ConfirmButton
      question={t(sso?.passwords === false ? "signOutUnlinked" : "signOutQuestion")}
      consequence={t(sso?.passwords === false ? "unlinkedConsequence" : "signOutConsequence")}
      {...button}
    />
  );
}
