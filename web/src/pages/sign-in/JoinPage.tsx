/** The page that an invite link opens, where a person creates their account. */
import { useLocation } from "@tanstack/react-router";
import type { LinkPreview } from "@/api";
import { join, reloadAt } from "@/features/sign-in/actions";
import { LinkGate } from "@/features/sign-in/LinkGate";
import { ProviderButtonForLink } from "@/features/sign-in/ProviderButton";
import { DisplayNameField, NewCredentials, SignInFrame } from "@/features/sign-in/SignInFrame";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { useText } from "./strings";

export function JoinPage() {
  const t = useText();
  const code = useLocation().hash;
  if (!code) {
    return (
      <SignInFrame title={t("joinTitle")}>
        <Note tone="bad" text={t("codeMissing")} />
      </SignInFrame>
    );
  }
  return (
    <LinkGate key={code} code={code}>
      {(link) => <JoinForm code={code} link={link} />}
    </LinkGate>
  );
}

function JoinForm({ code, link }: { code: string; link: LinkPreview }) {
  const t = useText();
  return (
    <SignInFrame title={t("joinTitle")} text={t("joinText")}>
      <ProviderButtonForLink code={code} link={link} />
      {link.methods.passwords && (
        <Form
          wide
          variant={link.methods.sso ? "plain" : "primary"}
          submit={t("join")}
          action={(field) =>
            join(
              {
                code,
                handle: field("handle").trim(),
                password: field("password"),
                display_name: field("display_name").trim() || null,
              },
              link,
            )
          }
          onDone={() => reloadAt()}
        >
          <NewCredentials />
          <DisplayNameField />
        </Form>
      )}
    </SignInFrame>
  );
}
