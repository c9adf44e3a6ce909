/** Shows one line of the message or task entry that another refers to, as a link. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { CornerUpLeft } from "lucide-react";
import type { Message } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { linkToMessage } from "@/entities/messages/links";
import { messageQuery } from "@/entities/messages/queries";
import { snippetOf } from "@/entities/messages/snippet";
import { useActivitySentence } from "./useActivitySentence";

export default function ReferredMessage({ messageId }: { messageId: string }) {
  const message = useQuery(messageQuery(messageId)).data;
  return message && <Line message={message} />;
}

function Line({ message }: { message: Message }) {
  const handles = useHandles();
  const who = useActivitySentence(message) || (message.author_id && handles([message.author_id]));
  return (
    <Link
      {...linkToMessage(message)}
      className="flex min-w-0 items-center gap-1.5 py-1 text-xs text-soft hover:text-accent pointer-coarse:h-control"
    >
      <CornerUpLeft className="size-3.5" />
      <span className="truncate">{[who, snippetOf(message)].filter(Boolean).join(" · ")}</span>
    </Link>
  );
}
