/** The introduction above a conversation's first message. */
import { lazy } from "react";
import type { Conversation } from "@/api";
import { useConversationNames, useOtherMembers } from "@/entities/conversations/names";
import { useMe } from "@/entities/members/queries";
import { Lazy } from "@/ui/Lazy";
import { useText } from "./strings";

const Checklist = lazy(() => import("@/features/get-started/Checklist"));

export function ConversationStart({ conversation }: { conversation: Conversation }) {
  const t = useText();
  const me = useMe();
  const { title } = useConversationNames(conversation);
  const others = useOtherMembers(conversation);
  const isDm = conversation.kind === "dm";
  const withOwnAgent = others.length === 1 && others[0]?.owner_id === me.id;
  return (
    <div className="px-4 pt-8 pb-3 md:px-5">
      <h2 className="text-xl font-semibold wrap-anywhere">
        {t(isDm ? "dmStart" : "channelStart", { title })}
      </h2>
      <p className="mt-1 text-faint">
        {t(!isDm ? "channelStartHint" : withOwnAgent ? "agentDmStartHint" : "dmStartHint")}
      </p>
      {conversation.name === "general" && conversation.last_seq === 0 && (
        <div className="mt-5 max-w-2xl">
          <Lazy>
            <Checklist />
          </Lazy>
        </div>
      )}
    </div>
  );
}
