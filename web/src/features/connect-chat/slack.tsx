/** For admins: making the Slack app from its manifest, and the form for its tokens. */
import type { SlackApp, SlackNeeds } from "@/api";
import { setUpSlack } from "@/entities/bridges/actions";
import { CopyButton } from "@/ui/CopyButton";
import { AS_TYPED, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { OutsideButtonLink } from "@/ui/OutsideLink";
import { Card, Section } from "@/ui/Page";
import { CredentialsForm } from "./CredentialsForm";
import { useText } from "./strings";

export function SlackSteps({ needs }: { needs: SlackNeeds }) {
  const t = useText();
  const manifest = JSON.stringify(JSON.parse(needs.manifest));
  const create = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(manifest)}`;
  return (
    <Section
      title={t("makeApp")}
      text={t("makeAppHint")}
      action={<OutsideButtonLink href={create}>{t("openSlack")}</OutsideButtonLink>}
    >
      <Card>
        <p className="flex items-center justify-between gap-2">
          {t("fromManifest")}
          <CopyButton text={needs.manifest} label={t("copyManifest")} className="shrink-0" />
        </p>
        <p>{t("install")}</p>
        <p>{t("makeAppToken")}</p>
      </Card>
    </Section>
  );
}

export function SlackForm({ app }: { app?: SlackApp }) {
  const t = useText();
  const save = (field: FieldReader) =>
    setUpSlack({
      bot_token: field("bot_token").trim(),
      app_token: field("app_token").trim(),
      api_url: field("api_url").trim(),
    });
  return (
    <CredentialsForm
      hint={t(app ? "newTokens" : "tokensChecked")}
      isSetUp={Boolean(app)}
      save={save}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="bot_token"
          type="password"
          label={t("botToken")}
          placeholder="xoxb-…"
          required
        />
        <TextField
          name="app_token"
          type="password"
          label={t("appToken")}
          placeholder="xapp-…"
          required
        />
      </div>
      <TextField
        name="api_url"
        label={t("apiUrl")}
        hint={t("apiUrlHint")}
        defaultValue={app?.api_url ?? "https://slack.com/api/"}
        required
        {...AS_TYPED}
      />
    </CredentialsForm>
  );
}
