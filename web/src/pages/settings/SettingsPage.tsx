/** One's own profile, appearance, password and tokens. */
import { LogOut } from "lucide-react";
import type { Me } from "@/api";
import { changeProfile } from "@/entities/members/actions";
import { useMe } from "@/entities/members/queries";
import { FeishuSection } from "@/features/connect-feishu/FeishuSection";
import { PasswordSection } from "@/features/edit-account/PasswordSection";
import { useText } from "@/features/edit-account/strings";
import { TokensSection } from "@/features/edit-account/TokensSection";
import { NotificationsSection } from "@/features/get-notified/NotificationsSection";
import { signOut } from "@/features/sign-in/actions";
import { LANGUAGE_NAMES } from "@/i18n/locale";
import { zonesWith } from "@/i18n/zones";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { EditForm, type Wording } from "@/ui/edit/EditForm";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { SelectField, TextField } from "@/ui/fields";
import { Card, Page, Section } from "@/ui/Page";
import { THEMES, useTheme, type Theme } from "@/ui/theme";
import { toast } from "@/ui/toast";

const TWO_COLUMNS = "grid gap-4 sm:grid-cols-2";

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

function SignOut() {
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

function Profile() {
  const t = useText();
  const me = useMe();
  const edit = useEdit(me);
  const zoneName = (zone: string) => zone.replaceAll("_", " ");
  const save: Save<Me> = ({ display_name, handle, language, timezone }, expected) =>
    changeProfile({
      display_name: display_name?.trim(),
      handle: handle?.trim(),
      language,
      timezone,
      expected,
    });
  const wording: Wording<Me> = {
    display_name: [t("displayName"), me.display_name],
    handle: [t("handle"), me.handle],
    language: [t("language"), LANGUAGE_NAMES[me.language]],
    timezone: [t("timezone"), zoneName(me.timezone)],
  };
  return (
    <Section title={t("profile")}>
      <Card>
        <EditForm
          {...{ edit, save, wording }}
          look="plain"
          submit={t("save")}
          onDone={() => toast(t("saved"))}
        >
          <div className={TWO_COLUMNS}>
            <TextField
              {...edit.text("display_name")}
              label={t("displayName")}
              required
              maxLength={80}
            />
            <TextField
              {...edit.text("handle")}
              label={t("handle")}
              required
              autoCapitalize="none"
            />
            <SelectField
              {...edit.text("language")}
              label={t("language")}
              options={Object.entries(LANGUAGE_NAMES)}
            />
            <SelectField
              {...edit.text("timezone")}
              label={t("timezone")}
              options={zonesWith(edit.values.timezone).map((zone) => [zone, zoneName(zone)])}
            />
          </div>
        </EditForm>
      </Card>
    </Section>
  );
}

function Appearance() {
  const t = useText();
  const { theme } = useTheme();
  return (
    <Section title={t("appearance")}>
      <Card>
        <div className={TWO_COLUMNS}>
          <SelectField
            label={t("theme")}
            hint={t("themeHint")}
            options={THEMES.map((name) => [name, t(name)])}
            value={theme}
            onChange={(event) => useTheme.setState({ theme: event.target.value as Theme })}
          />
        </div>
      </Card>
    </Section>
  );
}
