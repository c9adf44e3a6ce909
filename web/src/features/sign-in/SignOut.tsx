/** The sign-out button. It first warns a person who has no password to come back with. */
import { LogOut } from "lucide-react";
import { useMe } from "@/entities/members/queries";
import { useText } from "@/features/edit-account/strings";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { signOut } from "./actions";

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
