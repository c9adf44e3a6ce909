/** The page for signing in, in the ways that the workspace allows. */
import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { serverQueryFor } from "@/entities/sso/queries";
import { reloadAt, signIn } from "@/features/sign-in/actions";
import { leaveToSignIn } from "@/features/sign-in/provider";
import { ProviderButton } from "@/features/sign-in/ProviderButton";
import { SignInFrame } from "@/features/sign-in/SignInFrame";
import { useDebounced } from "@/ui/debounce";
import { AS_TYPED, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Loading } from "@/ui/states";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

export function SignInPage() {
  const t = useText();
  const { next } = useSearch({ from: "/sign-in" });
  const [typed, setTyped] = useState("");
  const { data: server, isPending } = useQuery(serverQueryFor(useDebounced(typed.trim(), 200)));
  if (isPending && !typed) return <Loading />;

  const workspace = typed.trim() || null;
  const { sso, passwords } = server?.methods ?? { sso: null, passwords: true };
  const bySso = () => leaveToSignIn({ workspace }, { next });
  async function byPassword(field: FieldReader) {
    await signIn({ handle: field("handle").trim(), password: field("password"), workspace });
    reloadAt(next);
  }
  return (
    <SignInFrame title={t("signInTitle")}>
      <Form
        wide
        submit={passwords ? t("signIn") : t("continueWith", { name: sso ?? "" })}
        variant={sso && passwords ? "plain" : "primary"}
        action={passwords ? byPassword : bySso}
      >
        {(server?.several_workspaces ?? typed !== "") && (
          <TextField
            label={t("workspace")}
            hint={t("workspaceHint")}
            {...AS_TYPED}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        {sso && passwords && <ProviderButton name={sso} action={bySso} orPassword />}
        {passwords && <Credentials />}
      </Form>
      {!sso && (
        <p className="text-center text-xs text-balance text-faint">
          <TextWithCode text={t("noPassword")} />
        </p>
      )}
    </SignInFrame>
  );
}

function Credentials() {
  const t = useText();
  // Not while the workspace is being typed, which can bring these fields back.
  const [autoFocus] = useState(() => document.activeElement?.tagName !== "INPUT");
  return (
    <>
      <TextField
        name="handle"
        label={t("handle")}
        required
        autoFocus={autoFocus}
        autoComplete="username"
        {...AS_TYPED}
      />
      <TextField
        name="password"
        type="password"
        label={t("password")}
        required
        autoComplete="current-password"
      />
    </>
  );
}
