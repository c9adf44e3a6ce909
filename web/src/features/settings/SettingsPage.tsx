/** One's own profile, appearance, password and tokens. */
import { LogOut } from "lucide-react";
import type { Language } from "@/api";
import { FeishuSection } from "@/features/feishu/FeishuSection";
import { changePassword, changeProfile } from "@/features/members/actions";
import { useMe } from "@/features/members/queries";
import { NotificationsSection } from "@/features/notifications/NotificationsSection";
import { signOut } from "@/features/sign-in/actions";
import { LANGUAGE_NAMES } from "@/i18n/locale";
import { zonesWith } from "@/i18n/zones";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { SelectField, TextField } from "@/ui/fields";
import { Form, type Fields } from "@/ui/Form";
import { Card, Page, Section } from "@/ui/Page";
import { THEMES, useTheme, type Theme } from "@/ui/theme";
import { toast } from "@/ui/toast";
import { useText } from "./strings";
import { TokensSection } from "./TokensSection";

const TWO_COLUMNS = "grid gap-4 sm:grid-cols-2";

export function SettingsPage() {
  const t = useText();
  return (
    <Page title={t("settings")} actions={<SignOut />}>
      <Profile />
      <Appearance />
      <NotificationsSection />
      <Password />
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
  const zones = zonesWith(me.timezone);
  const save = (field: Fields) =>
    changeProfile({
      display_name: field("display_name").trim(),
      handle: field("handle").trim(),
      language: field("language") as Language,
      timezone: field("timezone"),
    });
  return (
    <Section title={t("profile")}>
      <Card>
        <Form look="plain" submit={t("save")} action={save} onDone={() => toast(t("saved"))}>
          <div className={TWO_COLUMNS}>
            <TextField
              name="display_name"
              label={t("displayName")}
              defaultValue={me.display_name}
              required
              maxLength={80}
            />
            <TextField
              name="handle"
              label={t("handle")}
              defaultValue={me.handle}
              required
              autoCapitalize="none"
            />
            {/* The palette switches it too, and saving must not switch it back. */}
            <SelectField
              key={me.language}
              name="language"
              label={t("language")}
              defaultValue={me.language}
              options={Object.entries(LANGUAGE_NAMES)}
            />
            <SelectField
              name="timezone"
              label={t("timezone")}
              defaultValue={me.timezone}
              options={zones.map((zone) => [zone, zone.replaceAll("_", " ")])}
            />
          </div>
        </Form>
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

function Password() {
  const t = useText();
  const { has_password } = useMe();
  return (
    <Section title={t("password")} text={has_password ? undefined : t("noPassword")}>
      <Card>
        <Form
          look="plain"
          submit={t("setPassword")}
          action={(field) => changePassword(field("password"), field("current") || undefined)}
          onDone={(_, form) => {
            form.reset();
            toast(t("passwordSet"));
          }}
        >
          <div className={TWO_COLUMNS}>
            {has_password && (
              <TextField
                name="current"
                type="password"
                label={t("currentPassword")}
                required
                autoComplete="current-password"
              />
            )}
            <TextField
              name="password"
              type="password"
              label={t("newPassword")}
              hint={t("passwordHint")}
              required
              minLength={8}
              autoComplete="new-password"
            />
          </div>
        </Form>
      </Card>
    </Section>
  );
}
