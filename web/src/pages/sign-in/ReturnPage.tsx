/** The page that the single sign-on provider sends a browser back to. */
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Newcomer } from "@/api";
import { reloadAt } from "@/features/sign-in/actions";
import {
  finishSignIn,
  forgetDeparture,
  joinBySso,
  readDeparture,
  type Departure,
} from "@/features/sign-in/provider";
import { DisplayNameField, HandleField, SignInFrame } from "@/features/sign-in/SignInFrame";
import { useErrorText } from "@/i18n/errors";
import { clearStoredFor } from "@/sync/storage";
import { Button } from "@/ui/Button";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { Loading } from "@/ui/states";
import { useText } from "./strings";

export function ReturnPage() {
  const t = useText();
  const describeError = useErrorText();
  const [departure] = useState(readDeparture);
  // A query, so that the code is redeemed once however often this renders.
  const { data, error } = useQuery({
    queryKey: ["sso-return"],
    queryFn: () => finishSignIn(departure.attempt),
    retry: false,
  });
  useEffect(() => {
    if (data?.signed_in) enter(departure, data.signed_in.member.id);
  }, [data, departure]);

  if (data?.newcomer) return <Join newcomer={data.newcomer} departure={departure} />;
  if (data?.outcome === "linked") {
    return (
      <SignInFrame title={t("linked")}>
        <p>{t("linkedText")}</p>
        <Button variant="primary" autoFocus onClick={() => enter(departure)}>
          {t("continue")}
        </Button>
      </SignInFrame>
    );
  }
  if (!error) return <Loading />;
  return (
    <SignInFrame title={t("ssoFailed")}>
      <Note tone="bad" text={describeError(error)} />
      <Button onClick={() => reloadAt(departure.from)}>{t("goBack")}</Button>
    </SignInFrame>
  );
}

function Join({ newcomer, departure }: { newcomer: Newcomer; departure: Departure }) {
  const t = useText();
  return (
    <SignInFrame title={t("joinWorkspace", newcomer)} text={t("newcomer", newcomer)}>
      <Form
        wide
        submit={t("join")}
        action={(field) =>
          joinBySso({
            attempt: departure.attempt,
            handle: field("handle").trim(),
            display_name: field("display_name").trim() || null,
          })
        }
        onDone={({ member }) => enter(departure, member.id)}
        buttons={
          <Button variant="quiet" onClick={() => reloadAt(departure.from)}>
            {t("goBack")}
          </Button>
        }
      >
        <HandleField handle={newcomer.handle} />
        <DisplayNameField name={newcomer.display_name} />
      </Form>
      <p className="text-center text-xs text-balance text-faint">{t("haveAccount")}</p>
    </SignInFrame>
  );
}

function enter({ next, replacesId }: Departure, meId?: string): void {
  forgetDeparture();
  if (replacesId && replacesId !== meId) clearStoredFor(replacesId);
  reloadAt(next);
}
