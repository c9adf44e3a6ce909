/** The settings for one's name, language, time zone and theme. */
import type { Me } from "@/api";
import { changeProfile } from "@/entities/members/actions";
import { useMe } from "@/entities/members/queries";
import { LANGUAGE_NAMES } from "@/i18n/locale";
import { zonesWith } from "@/i18n/zones";
import { EditForm, type FieldDescriptions } from "@/ui/edit/EditForm";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { AS_TYPED, SelectField, TextField } from "@/ui/fields";
import { Card, Section } from "@/ui/Page";
import { THEMES, useTheme, type Theme } from "@/ui/theme";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

const TWO_COLUMNS = "grid gap-4 sm:grid-cols-2";

export function Profile() {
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
  const descriptions: FieldDescriptions<Me> = {
    display_name: [t("displayName"), me.display_name],
    handle: [t("handle"), me.handle],
    language: [t("language"), LANGUAGE_NAMES[me.language]],
    timezone: [t("timezone"), zoneName(me.timezone)],
  };
  return (
    <Section title={t("profile")}>
      <Card>
        <EditForm
          {...{ edit, save, descriptions }}
          variant="plain"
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
            <TextField {...edit.text("handle")} label={t("handle")} required {...AS_TYPED} />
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

export function Appearance() {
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
