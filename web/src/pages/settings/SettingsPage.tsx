/** The settings page: one's profile, appearance, notifications, password and tokens. */
import { FeishuSection } from "@/features/connect-feishu/FeishuSection";
import { PasswordSection } from "@/features/edit-account/PasswordSection";
import { Appearance, Profile } from "@/features/edit-account/profile";
import { TokensSection } from "@/features/edit-account/TokensSection";
import { NotificationsSection } from "@/features/get-notified/NotificationsSection";
import { SignOut } from "@/features/sign-in/SignOut";
import { Page } from "@/ui/Page";
import { useText } from "./strings";

export function SettingsPage() {
  const t = useText();
  return (
    <Page title={t("settings")} actions={<SignOut />}>
      <Profile />
      <Appearance />
      <NotificationsSection />
      <PasswordSection />
      <FeishuSection />
      <TokensSection />
    </Page>
  );
}
