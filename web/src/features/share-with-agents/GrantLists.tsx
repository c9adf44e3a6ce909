/**
 * Lists the grants in a conversation: those that the reader gave, those received, and ended ones.
 */
import { useSuspenseQuery } from "@tanstack/react-query";
import type { Conversation, Grant } from "@/api";
import { useConversationLabel } from "@/entities/conversations/names";
import { endGrant } from "@/entities/grants/actions";
import { grantsQuery } from "@/entities/grants/queries";
import { useGrantText } from "@/entities/grants/strings";
import { Avatar } from "@/entities/members/Avatar";
import { useMe, useMembers } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Badge } from "@/ui/badges";
import { Row, Rows, Section } from "@/ui/Page";

export function GrantLists({ conversation }: { conversation: Conversation }) {
  const t = useGrantText();
  const me = useMe();
  const grants = useSuspenseQuery(grantsQuery(conversation.id)).data;
  const lists = [
    ["given", grants.filter(({ active, owner_id }) => active && owner_id === me.id)],
    ["received", grants.filter(({ active, owner_id }) => active && owner_id !== me.id)],
    ["history", grants.filter(({ active }) => !active)],
  ] as const;
  return lists.map(
    ([title, list]) =>
      list.length > 0 && (
        <Section key={title} title={t(title)}>
          <Rows>
            {list.map((grant) => (
              <GrantRow key={grant.id} grant={grant} conversation={conversation} />
            ))}
          </Rows>
        </Section>
      ),
  );
}

function GrantRow({ grant, conversation }: { grant: Grant; conversation: Conversation }) {
  const t = useGrantText();
  const me = useMe();
  const labelOf = useConversationLabel();
  const mine = grant.owner_id === me.id;
  const other = useMembers().get(mine ? grant.person_id : grant.owner_id);
  const place = labelOf({ home_id: conversation.home_id, conversation_id: grant.conversation_id });
  const inherited = grant.conversation_id !== conversation.id;
  const [end, endAbove] = mine
    ? (["remove", "removeAbove"] as const)
    : (["leave", "leaveAbove"] as const);
  return (
    <Row
      leading={<Avatar member={other} />}
      title={
        <>
          {t(mine ? "toPerson" : "fromOwner", { handle: other?.handle ?? "" })}
          {inherited && <Badge>{t("inherited")}</Badge>}
        </>
      }
      detail={
        <>
          <GrantPeriod grant={grant} />
          {inherited && <p>{t("givenIn", { place })}</p>}
        </>
      }
    >
      {grant.active && (
        <ActionButton variant="quiet" action={() => endGrant(grant, me.id)}>
          {t(inherited ? endAbove : end)}
        </ActionButton>
      )}
    </Row>
  );
}

function GrantPeriod({
  grant: { active, created_at, expires_at, ended_at, ended_by_id },
}: {
  grant: Grant;
}) {
  const t = useGrantText();
  const { recent } = useFormats();
  const handle = useMembers().get(ended_by_id ?? "")?.handle ?? "";
  const start = recent(created_at);
  if (ended_at) return t("ended", { start, end: recent(ended_at), handle });
  if (!expires_at) return t("since", { start });
  return t(active ? "until" : "expired", { start, end: recent(expires_at) });
}
