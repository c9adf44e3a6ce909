/**
 * The page that a sign-in link or a reset link opens. It asks for a password or a linked account if
 * the person has neither.
 */
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import type { LinkPreview, Me } from "@/api";
import { changePassword, changeProfile } from "@/entities/members/actions";
import { ssoQuery } from "@/entities/sso/queries";
import { ResetConsequences } from "@/features/reset-password/ResetConsequences";
import { hasWayBack, reloadAt, signInByLink, syncLocale } from "@/features/sign-in/actions";
import { LinkFailed, LinkGate } from "@/features/sign-in/LinkGate";
import { leaveToLink } from "@/features/sign-in/provider";
import { ProviderButton, ProviderButtonForLink } from "@/features/sign-in/ProviderButton";
import { NewCredentials, SignInFrame } from "@/features/sign-in/SignInFrame";
import { useLocale } from "@/i18n/locale";
import { ActionButton } from "@/ui/ActionButton";
import { Form, type FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { Loading } from "@/ui/states";
import { useText } from "./strings";

interface Props {
  code: string;
  link: LinkPreview;
}

export function WelcomePage() {
  const t = useText();
  const code = useLocation().hash;
  if (!code) {
    return (
      <SignInFrame title={t("linkFailed")}>
        <Note tone="bad" text={t("codeMissing")} />
      </SignInFrame>
    );
  }
  return (
    <LinkGate key={code} code={code}>
      {(link) =>
        link.purpose === "reset" ? (
          <Reset code={code} link={link} />
        ) : (
          <Welcome code={code} link={link} />
        )
      }
    </LinkGate>
  );
}

function Welcome({ code, link }: Props) {
  const t = useText();
  // A query, so that the link is spent once however often this renders.
  const { data: me, error } = useQuery({
    queryKey: ["sign-in-link", code],
    queryFn: () => signInByLink(code, link).then(syncLocale),
  });
  const sso = useQuery({ ...ssoQuery, queryKey: ["sso", code], enabled: Boolean(me) });
  const isSettled = me && !sso.isPending && hasWayBack(me, sso.data);
  useEffect(() => {
    if (isSettled) reloadAt();
  }, [isSettled]);

  if (error) return <LinkFailed error={error} />;
  if (!me || sso.isPending || isSettled) return <Loading />;
  // The person may have switched the language on this page.
  const saveLanguage = async () => {
    const { language } = useLocale.getState();
    if (language !== me.language) await changeProfile({ language });
  };
  const { sso: provider, passwords } = link.methods;
  const skip = (
    <ActionButton variant="quiet" action={() => saveLanguage().then(() => reloadAt())}>
      {t("skip")}
    </ActionButton>
  );
  return (
    <SignInFrame title={t("welcomeTitle")} text={t(passwords ? "welcomeText" : "welcomeLink")}>
      {provider && (
        <ProviderButton
          name={provider}
          action={() => saveLanguage().then(() => leaveToLink("/"))}
          orPassword={passwords}
        />
      )}
      {passwords ? (
        <Form
          wide
          variant={provider ? "plain" : "primary"}
          submit={t("save")}
          action={(field) => saveLanguage().then(() => saveCredentials(me, field))}
          onDone={() => reloadAt()}
          buttons={skip}
        >
          <NewCredentials handle={me.handle} />
        </Form>
      ) : (
        skip
      )}
    </SignInFrame>
  );
}

/**
 * The form for a password reset. The link is used only on saving, so merely opening it ends
 * nothing.
 */
function Reset({ code, link }: Props) {
  const t = useText();
  const handle = link.handle ?? "";
  // Kept for another try, as after a handle that is taken.
  const [signedIn, setSignedIn] = useState<Me>();
  async function save(field: FieldReader) {
    const me = signedIn ?? (await signInByLink(code, link));
    setSignedIn(me);
    await saveCredentials(me, field);
  }
  const { sso, passwords } = link.methods;
  return (
    <SignInFrame title={t(sso ? "resetSignIn" : "resetTitle")}>
      <ResetConsequences lead={t(sso ? "resetBySso" : "resetEnds", { handle })} sso={sso} />
      {!signedIn && <ProviderButtonForLink code={code} link={link} />}
      {passwords && (
        <Form
          wide
          variant={sso ? "plain" : "primary"}
          submit={t("save")}
          action={save}
          onDone={() => reloadAt()}
        >
          <NewCredentials handle={handle} />
        </Form>
      )}
    </SignInFrame>
  );
}

async function saveCredentials(me: Me, field: FieldReader): Promise<void> {
  const handle = field("handle").trim();
  if (handle !== me.handle) await changeProfile({ handle });
  await changePassword({ password: field("password") });
}
