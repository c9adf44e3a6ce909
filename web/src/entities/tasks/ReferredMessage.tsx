/** Shows one line of the message or task entry that another refers to, as a link. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { CornerUpLeft } from "lucide-react";
import type { Message } from "@/api";
import { useAuthorName } from "@/entities/messages/authors";
import { linkToMessage } from "@/entities/messages/links";
import { messageQuery } from "@/entities/messages/queries";
import { snippetOf } from "@/entities/messages/snippet";
import { useActivitySentence } from "./useActivitySentence";

export default function ReferredMessage({ messageId }: { messageId: string }) {
  const message = useQuery(messageQuery(messageId)).data;
  return message && <Line message={message} />;
}

function Line({ message }: { message: Message }) {
  const nameOf = useAuthorName();
  const who = useActivitySentence(message) || nameOf(message);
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
