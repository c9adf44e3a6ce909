/** The body of any kind of conversation: its messages, its live runs, and a composer. */
import { Eye } from "lucide-react";
import { lazy, useMemo, useRef, useState, type ReactNode, type Ref } from "react";
import type { Conversation } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { addMember } from "@/entities/conversations/actions";
import { useConversationNames, useOtherMembers } from "@/entities/conversations/names";
import { whyReadOnly } from "@/entities/conversations/permissions";
import { useAttach } from "@/entities/drafts/draft";
import { useMe, useMembers } from "@/entities/members/queries";
import {
  createInteractionStore,
  InteractionContext,
  useInteractionState,
} from "@/entities/messages/interaction";
import { useTargets } from "@/entities/targets/queries";
import { MessageList, type MessageListHandle } from "@/features/read-messages/MessageList";
import { useListKey } from "@/features/read-messages/scrollPosition";
import { Composer } from "@/features/send-message/Composer";
import { DropZone } from "@/features/send-message/DropZone";
import { UnsentMessages } from "@/features/send-message/UnsentMessages";
import { SelectionBar } from "@/features/share-messages/Selection";
import { MessageRow } from "@/pages/message/MessageRow";
import { ActionButton } from "@/ui/ActionButton";
import { Lazy } from "@/ui/Lazy";
import { Note } from "@/ui/Note";
import { LiveRuns } from "./LiveRuns";
import { useText } from "./strings";

const ActiveTasks = lazy(() => import("@/features/set-active-task/ActiveTasks"));
const MessageDialogs = lazy(() => import("./MessageDialogs"));
const SessionBar = lazy(() => import("@/features/manage-sessions/SessionBar"));

interface Props {
  conversation: Conversation;
  /** The channel or DM that it belongs to, or itself if it is one. */
  home: Conversation;
  /** The composer's placeholder. */
  prompt: string;
  /** Renders its messages. */
  children: (ref: Ref<MessageListHandle>) => ReactNode;
}

/** Shows a channel, DM or thread. `start` is shown above the first message. */
export function ConversationBody({
  start,
  ...props
}: Omit<Props, "children"> & { start: ReactNode }) {
  const listKey = useListKey(props.conversation);
  return (
    <ConversationFrame {...props}>
      {(ref) => (
        <MessageList
          key={listKey}
          ref={ref}
          conversation={props.conversation}
          start={start}
          Row={MessageRow}
          Unsent={UnsentMessages}
        />
      )}
    </ConversationFrame>
  );
}

export function ConversationFrame(props: Props) {
  const [store] = useState(createInteractionStore);
  const writable = !whyReadOnly(props.home);
  const conversationId = props.conversation.id;
  const interaction = useMemo(
    () => ({ store, writable, conversationId }),
    [store, writable, conversationId],
  );
  return (
    <InteractionContext value={interaction}>
      <Body {...props} />
    </InteractionContext>
  );
}

function Body({ conversation, home, prompt, children }: Props) {
  const t = useText();
  const attach = useAttach(conversation.id);
  const list = useRef<MessageListHandle>(null);
  const targets = useTargets(conversation);
  const selected = useInteractionState((interaction) => interaction.selected);
  const dialog = useInteractionState((interaction) => interaction.dialog);
  const readOnly = whyReadOnly(home);
  return (
    <DropZone onFiles={readOnly ? undefined : attach}>
      <Slot ref={list} render={children} />
      <LiveRuns conversation={conversation} />
      <div className="flex shrink-0 flex-col gap-2 px-2 pb-2 md:px-5 md:pb-4">
        <Lazy>{targets.length > 0 && <ActiveTasks targets={targets} />}</Lazy>
        <OwnersWhoRead dm={home} />
        {!home.joined && !readOnly && <JoinOffer channel={home} />}
        {selected ? (
          <SelectionBar selected={selected} />
        ) : readOnly ? (
          <Note tone="neutral" text={t(readOnly)} />
        ) : (
          <Composer
            conversation={conversation}
            prompt={prompt}
            onSend={() => list.current?.showLatest()}
            onEditLast={() => list.current?.editLast()}
          />
        )}
        {!readOnly && <CurrentSession conversation={conversation} />}
      </div>
      <Lazy>{dialog && <MessageDialogs dialog={dialog} conversation={conversation} />}</Lazy>
    </DropZone>
  );
}

function Slot({ ref, render }: { ref: Ref<MessageListHandle>; render: Props["children"] }) {
  return render(ref);
}

/** Shows the session bar, but only in a DM between a person and one agent of theirs. */
function CurrentSession({ conversation }: { conversation: Conversation }) {
  const me = useMe();
  const others = useOtherMembers(conversation);
  const agent = useAgent(others[0]?.id ?? "");
  if (conversation.kind !== "dm" || others.length > 1 || agent?.owner_id !== me.id) return null;
  return (
    <div className="-mt-1 -mb-1.5 flex h-control justify-between gap-2 text-xs text-faint md:-mb-3">
      <Lazy>
        <SessionBar agent={agent} dmId={conversation.id} />
      </Lazy>
    </div>
  );
}

function OwnersWhoRead({ dm }: { dm: Conversation }) {
  const t = useText();
  const members = useMembers();
  const me = useMe();
  return useOtherMembers(dm).map((agent) => {
    const owner = members.get(agent.owner_id ?? "");
    if (!owner || owner.id === me.id || dm.member_ids.includes(owner.id)) return null;
    return (
      <p key={agent.id} className="flex items-center gap-1.5 px-1 text-xs text-faint">
        <Eye />
        {t("ownerCanRead", { owner: owner.handle, agent: agent.handle })}
      </p>
    );
  });
}

function JoinOffer({ channel }: { channel: Conversation }) {
  const t = useText();
  const me = useMe();
  return (
    <div className="flex items-center justify-between gap-3 ps-1 text-sm text-faint">
      {t("notJoined", useConversationNames(channel))}
      <ActionButton action={() => addMember(channel, me.id)}>{t("join")}</ActionButton>
    </div>
  );
}
