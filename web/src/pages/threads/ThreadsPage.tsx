/** The page that lists the threads that the signed-in person follows, the latest reply first. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import type { FollowedThread } from "@/api";
import { linkToConversation } from "@/entities/conversations/links";
import { useMe } from "@/entities/members/queries";
import { LinkRow } from "@/entities/messages/LinkRow";
import { snippetOf } from "@/entities/messages/snippet";
import { useText as useMessageText } from "@/entities/messages/strings";
import { ThreadActivity } from "@/entities/runs/ThreadActivity";
import { threadsQuery } from "@/entities/threads/queries";
import { Badge } from "@/ui/badges";
import { Page, Rows } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

export function ThreadsPage() {
  const t = useText();
  return (
    <Page title={t("threads")}>
      <Threads />
    </Page>
  );
}

function Threads() {
  const t = useText();
  const pages = usePages("threads");
  const { items, has_more } = useSuspenseQuery(threadsQuery(useMe().id, pages.count)).data;
  if (items.length === 0) {
    return <Empty icon={MessagesSquare} title={t("noThreads")} text={t("noThreadsHint")} />;
  }
  return (
    <>
      <Rows>
        {items.map((followed) => (
          <ThreadRow key={followed.thread.id} {...followed} />
        ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}

function ThreadRow({ thread, root }: FollowedThread) {
  const t = useText();
  const messageText = useMessageText();
  return (
    <LinkRow
      {...linkToConversation({ home_id: thread.home_id, conversation_id: thread.id })}
      memberId={root.author_id}
      outsider={root.outsider}
      place={root}
      time={thread.last_message_at ?? root.created_at}
    >
      <p className="line-clamp-2 text-soft">
        {root.deleted ? messageText("deleted") : snippetOf(root)}
      </p>
      <p className="flex flex-wrap items-center gap-x-2 text-sm">
        <span className="font-medium text-accent">
          {messageText("replies", { count: thread.last_seq })}
        </span>
        {thread.unread > 0 && <Badge tone="accent">{t("unread", { count: thread.unread })}</Badge>}
        <ThreadActivity threadId={thread.id} />
      </p>
    </LinkRow>
  );
}
