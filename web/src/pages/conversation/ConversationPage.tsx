/** The page of a channel or DM, with room for a panel beside it. */
import { Outlet, useParams } from "@tanstack/react-router";
import { Lock } from "lucide-react";
import { Suspense, useEffect } from "react";
import type { Conversation } from "@/api";
import { useConversationNames } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { personalKey, writeStored } from "@/sync/storage";
import { ButtonLink } from "@/ui/Button";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { ConversationBody } from "./ConversationBody";
import { ConversationHeader } from "./ConversationHeader";
import { ConversationStart } from "./ConversationStart";
import { useText } from "./strings";

export function ConversationPage() {
  const t = useText();
  const { conversationId } = useParams({ from: "/workspace/c/$conversationId" });
  const conversation = useConversations().find(({ id }) => id === conversationId);
  if (conversation) return <OpenConversation conversation={conversation} />;
  return (
    <Page title={t("channels")}>
      <Empty icon={Lock} title={t("missing")} text={t("missingHint")}>
        <ButtonLink to="/channels">{t("browse")}</ButtonLink>
      </Empty>
    </Page>
  );
}

function OpenConversation({ conversation }: { conversation: Conversation }) {
  const t = useText();
  const meId = useMe().id;
  const { title } = useConversationNames(conversation);
  useEffect(() => {
    writeStored(localStorage, personalKey(meId, "last-conversation"), conversation.id);
  }, [meId, conversation.id]);

  return (
    <>
      {/* Hidden under a panel, not removed, to keep its scroll position. */}
      <section
        aria-label={title}
        className="flex min-w-0 flex-1 flex-col max-lg:has-[~aside]:invisible"
      >
        <ConversationHeader conversation={conversation} />
        <ConversationBody
          conversation={conversation}
          home={conversation}
          prompt={t("writeTo", { title })}
          start={<ConversationStart conversation={conversation} />}
        />
      </section>
      <Suspense>
        <Outlet />
      </Suspense>
    </>
  );
}
