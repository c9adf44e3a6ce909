/**
 * The page that a sign-in link or a reset link opens. It asks for a password if the person has
 * none.
 */
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import type { LinkPreview, Me } from "@/api";
import { changePassword, changeProfile } from "@/entities/members/actions";
import { ResetConsequences } from "@/features/reset-password/ResetConsequences";
import { reloadAt, signInByLink, syncLocale } from "@/features/sign-in/actions";
import { LinkFailed, LinkGate } from "@/features/sign-in/LinkGate";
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
  useEffect(() => {
    if (me?.has_password) reloadAt();
  }, [me]);

  if (error) return <LinkFailed error={error} />;
  if (!me || me.has_password) return <Loading />;
  // The person may have switched the language on this page.
  const saveLanguage = async () => {
    const { language } = useLocale.getState();
    if (language !== me.language) await changeProfile({ language });
  };
  return (
    <SignInFrame title={t("welcomeTitle")} text={t("welcomeText")}>
      <Form
        wide
        submit={t("save")}
        action={(field) => saveLanguage().then(() => saveCredentials(me, field))}
        onDone={() => reloadAt()}
        buttons={
          <ActionButton variant="quiet" action={() => saveLanguage().then(() => reloadAt())}>
            {t("skip")}
          </ActionButton>
        }
      >
        <NewCredentials handle={me.handle} />
      </Form>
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
  return (
    <SignInFrame title={t("resetTitle")}>
      <ResetConsequences lead={t("resetEnds", { handle })} />
      <Form wide submit={t("save")} action={save} onDone={() => reloadAt()}>
        <NewCredentials handle={handle} />
      </Form>
    </SignInFrame>
  );
}

async function saveCredentials(me: Me, field: FieldReader): Promise<void> {
  const handle = field("handle").trim();
  if (handle !== me.handle) await changeProfile({ handle });
  await changePassword({ password: field("password") });
}
