/** The workspace's people, and what an admin can do for them. */
import { MessageSquare, UserPlus } from "lucide-react";
import { useState } from "react";
import type { Link, Member } from "@/api";
import { useText as useAuditText } from "@/entities/audit/strings";
import { useOpenDm } from "@/entities/conversations/actions";
import {
  createInvite,
  createWorkspace,
  deactivateMember,
  reactivateMember,
} from "@/entities/members/actions";
import { MemberRow } from "@/entities/members/MemberRow";
import { OneTimeLink } from "@/entities/members/OneTimeLink";
import { useMe, useMembers } from "@/entities/members/queries";
import { useText } from "@/entities/members/strings";
import { ResetButton } from "@/features/reset-password/ResetButton";
import { ActionButton } from "@/ui/ActionButton";
import { Button, ButtonLink } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Page, Rows, Section } from "@/ui/Page";

export function PeoplePage() {
  const t = useText();
  const audit = useAuditText();
  const me = useMe();
  const people = [...useMembers().values()]
    .filter(({ kind }) => kind === "person")
    .sort((a, b) => Number(b.active) - Number(a.active) || a.handle.localeCompare(b.handle));
  return (
    <Page title={t("people")} actions={me.admin && <Invite />}>
      <Section title={t("everyone")} text={t(me.admin ? "adminHint" : "memberHint")}>
        <Rows>
          {people.map((person) => (
            <MemberRow key={person.id} member={person}>
              {person.active && person.id !== me.id && <PersonControls person={person} />}
              {!person.active && me.admin && (
                <ActionButton action={() => reactivateMember(person.id)}>
                  {t("reactivate")}
                </ActionButton>
              )}
            </MemberRow>
          ))}
        </Rows>
      </Section>
      {me.admin && (
        <Section
          title={audit("title")}
          text={audit("purpose")}
          action={<ButtonLink to="/audit">{audit("open")}</ButtonLink>}
        />
      )}
      {me.admin && (
        <Section
          title={t("otherWorkspace")}
          text={t("otherWorkspaceHint")}
          action={<NewWorkspace />}
        />
      )}
    </Page>
  );
}

function Invite() {
  const t = useText();
  const [link, setLink] = useState<Link>();
  return (
    <>
      <ActionButton look="primary" icon={UserPlus} action={() => createInvite().then(setLink)}>
        {t("invite")}
      </ActionButton>
      {link && (
        <Dialog title={t("invite")} onClose={() => setLink(undefined)}>
          <OneTimeLink link={link} purpose={t("inviteUse")} />
        </Dialog>
      )}
    </>
  );
}

function PersonControls({ person }: { person: Member }) {
  const t = useText();
  const openDm = useOpenDm();
  const { id, handle } = person;
  return (
    <>
      {useMe().admin && (
        <>
          <ResetButton person={person} />
          <ConfirmButton
            look="quiet"
            question={t("deactivateQuestion", { handle })}
            consequence={t("deactivateConsequence")}
            action={() => deactivateMember(id)}
          >
            {t("deactivate")}
          </ConfirmButton>
        </>
      )}
      <ActionButton icon={MessageSquare} aria-label={t("message")} action={() => openDm([id])} />
    </>
  );
}

function NewWorkspace() {
  const t = useText();
  const [open, setOpen] = useState(false);
  const [link, setLink] = useState<Link>();
  const close = () => {
    setOpen(false);
    setLink(undefined);
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t("newWorkspace")}</Button>
      {open && (
        <Dialog title={t("newWorkspace")} onClose={close}>
          {link ? (
            <OneTimeLink link={link} purpose={t("workspaceUse")} />
          ) : (
            <Form
              submit={t("create")}
              action={(field) => createWorkspace(field("name").trim())}
              onDone={setLink}
              onCancel={close}
            >
              <TextField name="name" label={t("workspaceName")} required maxLength={80} />
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}
