/** The avatar or icon beside a conversation's name. */
import { Hash, Lock, Users } from "lucide-react";
import type { Conversation } from "@/api";
import { Avatar } from "@/entities/members/Avatar";
import { useOtherMembers } from "./names";

export function ConversationIcon({ conversation }: { conversation: Conversation }) {
  const others = useOtherMembers(conversation);
  if (others.length === 1) return <Avatar member={others[0]} size="small" />;
  const Icon = conversation.kind === "dm" ? Users : conversation.private ? Lock : Hash;
  return <Icon className="text-faint" />;
}
