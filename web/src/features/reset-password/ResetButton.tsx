/**
 * An admin's button that resets a password. It says what the reset will end, and then shows the
 * link.
 */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Link, Member } from "@/api";
import { createPasswordReset } from "@/entities/members/actions";
import { OneTimeLink } from "@/entities/members/OneTimeLink";
import { ssoQuery } from "@/entities/sso/queries";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { CheckField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { ResetConsequences } from "./ResetConsequences";
import { useText } from "./strings";

export function ResetButton({ person }: { person: Member }) {
  const t = useText();
  const sso = useQuery(ssoQuery).data?.name;
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" onClick={() => setOpen(true)}>
        {t(sso ? "resetSignIn" : "reset")}
      </Button>
      {open && <ResetDialog person={person} sso={sso} onClose={() => setOpen(false)} />}
    </>
  );
}

function ResetDialog(props: { person: Member; sso?: string | null; onClose: () => void }) {
  const { person, sso, onClose } = props;
  const t = useText();
  const [endNow, setEndNow] = useState(false);
  const [made, setMade] = useState<{ link: Link; ended: boolean }>();
  const create = async () => ({
    link: await createPasswordReset(person.id, { end_now: endNow }),
    ended: endNow,
  });
  if (made) {
    return (
      <Dialog title={t(sso ? "resetSignIn" : "reset")} onClose={onClose}>
        <Note tone="neutral" text={made.ended ? t("ended", person) : t("notEnded")} />
        <OneTimeLink link={made.link} purpose={t(sso ? "useBySso" : "use", person)} />
      </Dialog>
    );
  }
  return (
    <Dialog title={t(sso ? "questionBySso" : "question", person)} onClose={onClose}>
      <Form
        submit={t(endNow ? "endAndCreate" : "create")}
        variant={endNow ? "danger" : "primary"}
        action={create}
        onDone={setMade}
        onCancel={onClose}
      >
        <ResetConsequences lead={t(sso ? "leadBySso" : "lead")} sso={sso} />
        <CheckField
          label={t("endNow")}
          hint={t("endNowHint")}
          checked={endNow}
          onChange={({ target }) => setEndNow(target.checked)}
        />
      </Form>
    </Dialog>
  );
}
