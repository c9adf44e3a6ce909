/**
 * The "Share with agents" dialog. It sets whose messages one's agents may read in a conversation,
 * and who may wake them.
 */
import { useSuspenseQuery } from "@tanstack/react-query";
import type { Conversation } from "@/api";
import { useAgentsIn, useOwnAgents } from "@/entities/agents/queries";
import { useConversationLabel } from "@/entities/conversations/names";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { createGrant } from "@/entities/grants/actions";
import { useGrantText } from "@/entities/grants/strings";
import { useHandles, useMe, useMembers } from "@/entities/members/queries";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { SelectField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { GrantLists } from "./GrantLists";

const HOUR_MS = 3_600_000;
const HOURS = { never: 0, hour: 1, day: 24, week: 7 * 24, month: 30 * 24 };
const DURATIONS = Object.keys(HOURS) as (keyof typeof HOURS)[];

interface Props {
  conversation: Conversation;
  /** The person who is selected at first. */
  personId?: string | null;
}

export default function GrantsDialog({ onClose, ...props }: Props & { onClose: () => void }) {
  const t = useGrantText();
  const { id, kind, home_id } = props.conversation;
  const place = useConversationLabel()({ home_id, conversation_id: id });
  const ownsAgent = useOwnAgents().length > 0;
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <p className="text-sm text-soft">
        {t(id === home_id ? "meaning" : kind === "task" ? "meaningInTask" : "meaningBelow", {
          place,
        })}
      </p>
      <Boundary>
        {ownsAgent ? <NewGrant {...props} /> : <Note tone="neutral" text={t("noAgent")} />}
        <GrantLists conversation={props.conversation} />
      </Boundary>
    </Dialog>
  );
}

function NewGrant({ conversation, personId }: Props) {
  const t = useGrantText();
  const me = useMe();
  const inside = new Set(useSuspenseQuery(memberIdsQuery(conversation.home_id)).data);
  const people = [...useMembers().values()]
    .filter(({ id, kind, active }) => kind === "person" && active && id !== me.id)
    .filter(({ id }) => inside.has(id) || !conversation.private)
    .sort((a, b) => a.handle.localeCompare(b.handle));
  if (people.length === 0) return <Note tone="neutral" text={t("noPerson")} />;

  function share(field: FieldReader) {
    const hours = Number(field("hours"));
    const expiry = hours ? new Date(Date.now() + hours * HOUR_MS).toISOString() : null;
    return createGrant(conversation.id, field("person"), expiry);
  }

  return (
    <Form submit={t("grant")} action={share}>
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          name="person"
          label={t("person")}
          required
          defaultValue={personId ?? ""}
          options={[
            ["", t("choose")],
            ...people.map(({ id, handle }) => [id, `@${handle}`] as const),
          ]}
        />
        <SelectField
          name="hours"
          label={t("expiry")}
          options={DURATIONS.map((duration) => [String(HOURS[duration]), t(duration)])}
        />
      </div>
      <GrantEffects conversation={conversation} />
    </Form>
  );
}

function GrantEffects({ conversation }: Props) {
  const t = useGrantText();
  const handles = useHandles();
  const own = useOwnAgents();
  const here = useAgentsIn(conversation.home_id).filter((agent) => own.includes(agent));
  // A grant also covers the agents that are added later.
  const unconfined = own.filter(({ confines_guests }) => !confines_guests).map(({ id }) => id);
  return (
    <>
      <ul className="list-disc ps-5 text-sm text-faint">
        <li>
          {here.length
            ? t("covers", { agents: handles(here.map(({ id }) => id)) })
            : t("coversNone")}
        </li>
        <li>{t("notRetroactive")}</li>
        <li>{t("guests")}</li>
      </ul>
      {unconfined.length > 0 && (
        <Note tone="warn" text={t("unconfined", { agents: handles(unconfined, Infinity) })} />
      )}
    </>
  );
}
