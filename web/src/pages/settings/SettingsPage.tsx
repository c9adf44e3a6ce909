/** The settings page: one's profile, appearance, notifications, phone, sign-in and tokens. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useMe } from "@/entities/members/queries";
import { ssoQuery } from "@/entities/sso/queries";
import { ChatSection } from "@/features/connect-chat/ChatSection";
import { PasswordSection } from "@/features/edit-account/PasswordSection";
import { Appearance, Profile } from "@/features/edit-account/profile";
import { TokensSection } from "@/features/edit-account/TokensSection";
import { NotificationsSection } from "@/features/get-notified/NotificationsSection";
import { AccountSection } from "@/features/sign-in/AccountSection";
import { SignOut } from "@/features/sign-in/SignOut";
import { PhoneSection } from "@/features/sign-in-phone/PhoneSection";
import { Page } from "@/ui/Page";
import { useText } from "./strings";

export function SettingsPage() {
  const t = useText();
  return (
    <Page title={t("settings")} actions={<SignOut />}>
      <Profile />
      <Appearance />
      <NotificationsSection />
      <PhoneSection />
      <WaysIn />
      <ChatSection />
      <TokensSection />
    </Page>
  );
}

function WaysIn() {
  const { admin } = useMe();
  const sso = useSuspenseQuery(ssoQuery).data;
  return (
    <>
      {sso.passwords && <PasswordSection />}
      <AccountSection sso={sso} admin={admin} />
    </>
  );
}
