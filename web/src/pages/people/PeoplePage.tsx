/** The page that lists the workspace's people, with an admin's controls. */
import { MessageSquare } from "lucide-react";
import type { Member } from "@/api";
import { useText as useAuditText } from "@/entities/audit/strings";
import { useOpenDm } from "@/entities/conversations/actions";
import { deactivateMember, reactivateMember } from "@/entities/members/actions";
import { MemberRow } from "@/entities/members/MemberRow";
import { useMe, useMembers } from "@/entities/members/queries";
import { Invite } from "@/features/manage-people/Invite";
import { NewWorkspace } from "@/features/manage-people/NewWorkspace";
import { ResetButton } from "@/features/reset-password/ResetButton";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Page, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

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
            variant="quiet"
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
