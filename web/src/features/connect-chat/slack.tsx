/** For admins: making the Slack app from its manifest, and the form for its tokens. */
import type { SlackApp, SlackNeeds } from "@/api";
import { setUpSlack } from "@/entities/bridges/actions";
import { CopyLine } from "@/ui/CopyLine";
import { TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { OutsideButtonLink } from "@/ui/OutsideLink";
import { Card, Section } from "@/ui/Page";
import { toast } from "@/ui/toast";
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
        <p>{t("fromManifest")}</p>
        <CopyLine text={manifest} />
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
    <Section title={t("credentials")} text={t(app ? "newTokens" : "tokensChecked")}>
      <Card>
        <Form
          variant={app ? "plain" : "primary"}
          submit={t("connect")}
          action={save}
          onDone={(_, form) => {
            form.reset();
            toast(t("accepted"));
          }}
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
            autoCapitalize="none"
          />
        </Form>
      </Card>
    </Section>
  );
}
