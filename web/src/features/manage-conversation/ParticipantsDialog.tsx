/** A dialog that lists who takes part in a thread, and removes agents from it. */
import { useSuspenseQuery } from "@tanstack/react-query";
import type { Conversation, Member } from "@/api";
import { removeMember } from "@/entities/conversations/actions";
import { canRemove } from "@/entities/conversations/permissions";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { MemberRow } from "@/entities/members/MemberRow";
import { useMe, useMembers } from "@/entities/members/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { Rows } from "@/ui/Page";
import { useText } from "./strings";

interface Props {
  thread: Conversation;
  home: Conversation;
}

export default function ParticipantsDialog({ onClose, ...props }: Props & { onClose: () => void }) {
  const t = useText();
  return (
    <Dialog title={t("participants")} onClose={onClose}>
      <p className="text-sm text-soft">{t("participantsHint")}</p>
      <Boundary>
        <Participants {...props} />
      </Boundary>
    </Dialog>
  );
}

function Participants({ thread, home }: Props) {
  const t = useText();
  const me = useMe();
  const members = useMembers();
  const inside = useSuspenseQuery(memberIdsQuery(thread.id)).data;
  const removable = (member: Member) => member.kind === "agent" && canRemove(me, home, member);
  return (
    <Rows>
      {inside
        .flatMap((id) => members.get(id) ?? [])
        .map((member) => (
          <MemberRow key={member.id} member={member}>
            {removable(member) && (
              <ActionButton variant="quiet" action={() => removeMember(thread, member.id)}>
                {t("remove")}
              </ActionButton>
            )}
          </MemberRow>
        ))}
    </Rows>
  );
}
