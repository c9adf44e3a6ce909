/** Signing in with a handle and a password. */
import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { serverQuery } from "@/entities/workspace/queries";
import { signIn, startAfresh } from "@/features/sign-in/actions";
import { Entrance } from "@/features/sign-in/SignInFrame";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Sentence } from "@/ui/Sentence";
import { useText } from "./strings";

export function SignInPage() {
  const t = useText();
  const { next } = useSearch({ from: "/sign-in" });
  const server = useQuery(serverQuery).data;
  return (
    <Entrance title={t("signInTitle")}>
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
        onDone={() => startAfresh(next)}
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
        <Sentence text={t("noPassword")} />
      </p>
    </Entrance>
  );
}
