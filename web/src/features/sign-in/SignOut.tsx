/** The sign-out button. It first warns a person who has no password to come back with. */
import { LogOut } from "lucide-react";
import { useMe } from "@/entities/members/queries";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { signOut } from "./actions";
import { useText } from "./strings";

export function SignOut() {
  const t = useText();
  const me = useMe();
  const button = { icon: LogOut, action: () => signOut(me.id), children: t("signOut") };
  if (me.has_password) return <ActionButton {...button} />;
  return (
    <ConfirmButton
      question={t("signOutQuestion")}
      consequence={t("signOutConsequence")}
      {...button}
    />
  );
}
