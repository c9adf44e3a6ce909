/** Where a one-time link signs a person in, and asks for a password if they have none. */
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "@tanstack/react-router";
import { useEffect } from "react";
import { changePassword, changeProfile } from "@/features/members/actions";
import { useErrorText } from "@/i18n/errors";
import { useLocale } from "@/i18n/locale";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { Form, type Fields } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { Loading } from "@/ui/states";
import { signInByLink, startAfresh } from "./actions";
import { Entrance, NewCredentials } from "./Entrance";
import { useText } from "./strings";

export function WelcomePage() {
  const t = useText();
  const describe = useErrorText();
  const code = useLocation().hash;
  // A query, so that the link is spent once however often this renders.
  const { data: me, error } = useQuery({
    queryKey: ["sign-in-link", code],
    queryFn: () => signInByLink(code),
  });
  useEffect(() => {
    if (me?.has_password) startAfresh();
  }, [me]);

  if (error) {
    return (
      <Entrance title={t("linkFailed")}>
        <Note tone="bad" text={describe(error)} />
        <Button onClick={() => startAfresh()}>{t("continue")}</Button>
      </Entrance>
    );
  }
  if (!me || me.has_password) return <Loading />;
  return (
    <Entrance title={t("welcomeTitle")} text={t("welcomeText")}>
      <Form
        wide
        submit={t("save")}
        action={saveCredentials}
        onDone={() => startAfresh()}
        buttons={
          <ActionButton look="quiet" action={() => saveProfile().then(() => startAfresh())}>
            {t("skip")}
          </ActionButton>
        }
      >
        <NewCredentials handle={me.handle} />
      </Form>
    </Entrance>
  );
}

/** With the language, which the person may have switched on this page. */
function saveProfile(handle?: string) {
  return changeProfile({ handle, language: useLocale.getState().language });
}

async function saveCredentials(field: Fields): Promise<void> {
  await saveProfile(field("handle").trim());
  await changePassword(field("password"));
}
