/** The page for signing in with a handle and a password. */
import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { serverQuery } from "@/entities/workspace/queries";
import { reloadAt, signIn } from "@/features/sign-in/actions";
import { SignInFrame } from "@/features/sign-in/SignInFrame";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

export function SignInPage() {
  const t = useText();
  const { next } = useSearch({ from: "/sign-in" });
  const server = useQuery(serverQuery).data;
  return (
    <SignInFrame title={t("signInTitle")}>
      <Form
        wide
        submit={t("signIn")}
        action={(field) =>
          signIn({
            handle: field("handle").trim(),
            password: field("password"),
            workspace: field("workspace").trim() || null,
          })
        }
        onDone={() => reloadAt(next)}
      >
        <TextField
          name="handle"
          label={t("handle")}
          required
          autoFocus
          autoComplete="username"
          autoCapitalize="none"
        />
        <TextField
          name="password"
          type="password"
          label={t("password")}
          required
          autoComplete="current-password"
        />
        {server?.several_workspaces && (
          <TextField name="workspace" label={t("workspace")} hint={t("workspaceHint")} />
        )}
      </Form>
      <p className="text-center text-xs text-balance text-faint">
        <TextWithCode text={t("noPassword")} />
      </p>
    </SignInFrame>
  );
}
