/**
 * The form that sets one's password. That signs out other browsers, and can revoke one's tokens.
 */
import { useQuery } from "@tanstack/react-query";
import { changePassword } from "@/entities/members/actions";
import { useMe } from "@/entities/members/queries";
import { tokensQuery, useTokenName } from "@/entities/tokens/queries";
import { useFormats } from "@/i18n/formats";
import { cache } from "@/sync/cache";
import { CheckField, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Card, Section } from "@/ui/Page";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

export function PasswordSection() {
  const t = useText();
  const { has_password } = useMe();
  return (
    <Section title={t("password")} text={t(has_password ? "endsBrowsers" : "noPassword")}>
      <Card>
        <Form
          variant="plain"
          submit={t("setPassword")}
          action={save}
          onDone={(revoked, form) => {
            form.reset();
            toast(t(revoked ? "passwordSetAndRevoked" : "passwordSet"));
          }}
        >
          <div className="grid gap-4 sm:grid-cols-2">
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
          <RevokeTokens />
        </Form>
      </Card>
    </Section>
  );
}

/** Sets the password, and returns whether the tokens were revoked too. */
async function save(field: FieldReader): Promise<boolean> {
  const revoke_tokens = field("revoke_tokens") !== "";
  const current_password = field("current") || undefined;
  await changePassword({ password: field("password"), current_password, revoke_tokens });
  await cache.invalidateQueries(tokensQuery);
  return revoke_tokens;
}

/**
 * The checkbox that revokes one's tokens. It shows even if none is listed, since one may have been
 * made after the list loaded.
 */
function RevokeTokens() {
  const t = useText();
  const formats = useFormats();
  const tokenName = useTokenName();
  const others = useQuery(tokensQuery).data?.filter(({ browser, current }) => !browser && !current);
  const names = [...new Set(others?.map(({ name }) => name))];
  const hint = [
    t("revokeTokensHint"),
    names.length > 0 && t("revokeTokensNames", { names: formats.list(names.map(tokenName)) }),
    names.includes("Server home") && t("revokeServerHome"),
  ];
  return (
    <CheckField
      name="revoke_tokens"
      label={t("revokeTokens")}
      hint={hint.filter(Boolean).join(" ")}
    />
  );
}
