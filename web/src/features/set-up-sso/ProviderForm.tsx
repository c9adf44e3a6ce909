/** The form that names the single sign-on provider. */
import type { Sso } from "@/api";
import { setUpSso } from "@/entities/sso/actions";
import { CopyLine } from "@/ui/CopyLine";
import { AS_TYPED, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Card, Section } from "@/ui/Page";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

export function ProviderForm({ sso: { name, settings, redirect_uri } }: { sso: Sso }) {
  const t = useText();
  return (
    <Section title={t("provider")} text={t("register")}>
      <CopyLine text={redirect_uri} />
      <Card>
        <Form
          submit={t("checkAndSave")}
          action={save}
          onDone={(_, form) => {
            form.reset();
            toast(t("saved"));
          }}
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField
              name="issuer"
              type="url"
              label={t("issuer")}
              placeholder="https://accounts.google.com"
              defaultValue={settings?.issuer}
              required
            />
            <TextField
              name="name"
              label={t("name")}
              hint={t("nameHint")}
              defaultValue={name ?? ""}
              maxLength={80}
            />
            <TextField
              name="client_id"
              label={t("clientId")}
              defaultValue={settings?.client_id}
              {...AS_TYPED}
              required
            />
            <TextField
              name="client_secret"
              type="password"
              label={t("clientSecret")}
              hint={settings ? t("secretKept") : undefined}
              autoComplete="new-password"
              required={!settings}
            />
          </div>
        </Form>
      </Card>
    </Section>
  );
}

function save(field: FieldReader) {
  return setUpSso({
    issuer: field("issuer"),
    client_id: field("client_id"),
    client_secret: field("client_secret").trim() || null,
    name: field("name").trim() || null,
  });
}
