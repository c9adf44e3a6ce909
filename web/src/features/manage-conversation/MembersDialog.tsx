/** A dialog that lists a conversation's members. In a channel it also adds and removes them. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { useState } from "react";
import type { Conversation } from "@/api";
import { useAddressableMembers } from "@/entities/agents/queries";
import { addMember, removeMember } from "@/entities/conversations/actions";
import { canRemove } from "@/entities/conversations/permissions";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { MemberSearch } from "@/entities/members/MemberSearch";
import { useMe, useMembers } from "@/entities/members/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { useText } from "./strings";

export default function MembersDialog(props: { conversation: Conversation; onClose: () => void }) {
  const { conversation, onClose } = props;
  const t = useText();
  const [adding, setAdding] = useState(false);
  const changeable = conversation.kind === "channel" && !conversation.archived;
  return (
    <Dialog title={t(adding ? "addMembers" : "members")} onClose={onClose}>
      <Boundary>
        {adding ? (
          <AddableMembers channel={conversation} />
        ) : (
          <CurrentMembers conversation={conversation} changeable={changeable} />
        )}
      </Boundary>
      {changeable && conversation.joined && (
        <Button icon={adding ? undefined : UserPlus} onClick={() => setAdding(!adding)}>
          {t(adding ? "done" : "addMembers")}
        </Button>
      )}
    </Dialog>
  );
}

function CurrentMembers({
  conversation,
  changeable,
}: {
  conversation: Conversation;
  changeable: boolean;
}) {
  const t = useText();
  const me = useMe();
  const members = useMembers();
  const inside = useSuspenseQuery(memberIdsQuery(conversation.id)).data;
  return (
    <MemberSearch
      among={inside.flatMap((id) => members.get(id) ?? [])}
      control={(member) =>
        changeable &&
        canRemove(me, conversation, member) && (
          <ActionButton variant="quiet" action={() => removeMember(conversation, member.id)}>
            {t("remove")}
          </ActionButton>
        )
      }
    />
  );
}

function AddableMembers({ channel }: { channel: Conversation }) {
  const t = useText();
  const inside = new Set(useSuspenseQuery(memberIdsQuery(channel.id)).data);
  return (
    <MemberSearch
      among={useAddressableMembers().filter(({ id }) => !inside.has(id))}
      control={({ id }) => (
        <ActionButton action={() => addMember(channel, id)}>{t("add")}</ActionButton>
      )}
    />
  );
}
