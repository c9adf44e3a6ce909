/**
 * For admins: the form for the Feishu app's credentials, and the steps in Feishu's developer
 * console.
 */
import type { FeishuApp, FeishuNeeds } from "@/api";
import { setUpFeishu } from "@/entities/bridges/actions";
import { CopyLine } from "@/ui/CopyLine";
import { AS_TYPED, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { Card, Section } from "@/ui/Page";
import { CredentialsForm } from "./CredentialsForm";
import { useText } from "./strings";

export function FeishuForm({ app }: { app?: FeishuApp }) {
  const t = useText();
  const save = (field: FieldReader) =>
    setUpFeishu({
      app_id: field("app_id").trim(),
      app_secret: field("app_secret").trim(),
      domain: field("domain").trim(),
    });
  return (
    <CredentialsForm hint={t(app ? "newSecret" : "createApp")} isSetUp={Boolean(app)} save={save}>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="app_id"
          label={t("appId")}
          defaultValue={app?.app_id}
          readOnly={Boolean(app)}
          {...AS_TYPED}
          required
        />
        <TextField name="app_secret" type="password" label={t("appSecret")} required />
      </div>
      <TextField
        name="domain"
        label={t("domain")}
        hint={t("domainHint")}
        defaultValue={app?.domain ?? "feishu"}
        required
        {...AS_TYPED}
      />
    </CredentialsForm>
  );
}

export function FeishuSteps({ needs }: { needs: FeishuNeeds }) {
  const t = useText();
  return (
    <Section title={t("console")} text={t("consoleHint")}>
      <Card>
        <p>{t("addScopes")}</p>
        <CopyLine text={[...needs.scopes, needs.group_scope].join(",")} />
        <Note tone="warn" text={t("groupScope", { scope: needs.group_scope })} />
        <p>{t("addEvents")}</p>
        <CopyLine text={needs.events.join("\n")} />
        <p>{t("addCallback")}</p>
        <CopyLine text={needs.callback} />
        <p>{t("publish")}</p>
      </Card>
    </Section>
  );
}
