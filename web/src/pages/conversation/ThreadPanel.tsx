/** The panel that shows a thread beside its channel or DM. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useNavigate, useParams } from "@tanstack/react-router";
import type { Conversation } from "@/api";
import { linkToConversation } from "@/entities/conversations/links";
import { useConversationNames } from "@/entities/conversations/names";
import { conversationQuery, useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { messageQuery } from "@/entities/messages/queries";
import { MessageRow } from "@/pages/message/MessageRow";
import { Panel } from "@/ui/Panel";
import { Redirect } from "@/ui/Redirect";
import { ConversationBody } from "./ConversationBody";
import { useText } from "./strings";
import { ThreadControls } from "./ThreadControls";

export function ThreadPanel() {
  const { conversationId, threadId } = useParams({
    from: "/workspace/c/$conversationId/thread/$threadId",
  });
  const home = useConversations().find(({ id }) => id === conversationId);
  return home && <ThreadOf home={home} threadId={threadId} />;
}

function ThreadOf({ home, threadId }: { home: Conversation; threadId: string }) {
  const t = useText();
  const navigate = useNavigate();
  const thread = useQuery(conversationQuery(threadId, useMe().id)).data;
  const close = () =>
    void navigate({ to: "/c/$conversationId", params: { conversationId: home.id } });
  return (
    <Panel
      title={t("thread")}
      detail={useConversationNames(home).title}
      actions={thread && <ThreadControls thread={thread} home={home} />}
      onClose={close}
    >
      <Thread home={home} threadId={threadId} />
    </Panel>
  );
}

function Thread({ home, threadId }: { home: Conversation; threadId: string }) {
  const t = useText();
  const thread = useSuspenseQuery(conversationQuery(threadId, useMe().id)).data;
  // A URL that was put together by hand must not label a thread with the wrong channel.
  if (!thread.root_id || thread.home_id !== home.id) {
    return <Redirect link={linkToConversation({ ...thread, conversation_id: thread.id })} />;
  }
  const start = <ThreadRoot rootId={thread.root_id} replies={thread.last_seq} />;
  return <ConversationBody conversation={thread} home={home} prompt={t("reply")} start={start} />;
}

function ThreadRoot({ rootId, replies }: { rootId: string; replies: number }) {
  const t = useText();
  const root = useSuspenseQuery(messageQuery(rootId)).data;
  return (
    <div className="pt-3">
      <MessageRow message={root} inThread />
      <p className="mx-4 mt-3 flex items-center gap-3 text-xs text-faint after:grow after:border-t md:mx-5">
        {replies ? t("replies", { count: replies }) : t("noReplies")}
      </p>
    </div>
  );
}
