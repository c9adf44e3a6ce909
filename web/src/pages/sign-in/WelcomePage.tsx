/** Where a sign-in link or a reset link leads. It asks for a password if the person has none. */
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import type { LinkPreview, Me } from "@/api";
import { changePassword, changeProfile } from "@/entities/members/actions";
import { ResetConsequences } from "@/features/reset-password/ResetConsequences";
import { adoptOrTellLocale, signInByLink, startAfresh } from "@/features/sign-in/actions";
import { LinkFailed, LinkGate } from "@/features/sign-in/LinkGate";
import { Entrance, NewCredentials } from "@/features/sign-in/SignInFrame";
import { useLocale } from "@/i18n/locale";
import { ActionButton } from "@/ui/ActionButton";
import { Form, type Fields } from "@/ui/Form";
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
      <Entrance title={t("linkFailed")}>
        <Note tone="bad" text={t("codeMissing")} />
      </Entrance>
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
    queryFn: () => signInByLink(code, link).then(adoptOrTellLocale),
  });
  useEffect(() => {
    if (me?.has_password) startAfresh();
  }, [me]);

  if (error) return <LinkFailed error={error} />;
  if (!me || me.has_password) return <Loading />;
  // The person may have switched the language on this page.
  const saveLanguage = async () => {
    const { language } = useLocale.getState();
    if (language !== me.language) await changeProfile({ language });
  };
  return (
    <Entrance title={t("welcomeTitle")} text={t("welcomeText")}>
      <Form
        wide
        submit={t("save")}
        action={(field) => saveLanguage().then(() => saveCredentials(me, field))}
        onDone={() => startAfresh()}
        buttons={
          <ActionButton look="quiet" action={() => saveLanguage().then(() => startAfresh())}>
            {t("skip")}
          </ActionButton>
        }
      >
        <NewCredentials handle={me.handle} />
      </Form>
    </Entrance>
  );
}

/** The link is spent only on saving, so opening it ends nothing. */
function Reset({ code, link }: Props) {
  const t = useText();
  const handle = link.handle ?? "";
  // Kept for another try, as after a handle that is taken.
  const [signedIn, setSignedIn] = useState<Me>();
  async function save(field: Fields) {
    const me = signedIn ?? (await signInByLink(code, link));
    setSignedIn(me);
    await saveCredentials(me, field);
  }
  return (
    <Entrance title={t("resetTitle")}>
      <ResetConsequences lead={t("resetEnds", { handle })} />
      <Form wide submit={t("save")} action={save} onDone={() => startAfresh()}>
        <NewCredentials handle={handle} />
      </Form>
    </Entrance>
  );
}

async function saveCredentials(me: Me, field: Fields): Promise<void> {
  const handle = field("handle").trim();
  if (handle !== me.handle) await changeProfile({ handle });
  await changePassword({ password: field("password") });
}
