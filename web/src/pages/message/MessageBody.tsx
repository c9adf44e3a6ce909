/**
 * Shows a message's content: its text and files, its quotes, its review or task entry, or that it
 * was deleted.
 */
import { lazy } from "react";
import type { Message } from "@/api";
import { Attachments } from "@/entities/files/Attachments";
import { useMembers } from "@/entities/members/queries";
import { useWording } from "@/entities/messages/fromForge";
import { Quote } from "@/entities/messages/Quote";
import { useFormats } from "@/i18n/formats";
import { Lazy } from "@/ui/Lazy";
import { Markdown } from "@/ui/markdown/Markdown";
import { plainText } from "@/ui/markdown/plainText";
import { useText } from "./strings";

const TaskEntryBody = lazy(() => import("./TaskEntryBody"));
const ReviewCard = lazy(() => import("@/entities/reviews/ReviewCard"));
const ReferredMessage = lazy(() => import("@/entities/tasks/ReferredMessage"));

export function MessageBody({ message }: { message: Message }) {
  const t = useText();
  const formats = useFormats();
  const members = useMembers();
  const wordingOf = useWording();
  if (message.deleted) return <p className="text-body text-faint italic">{t("deleted")}</p>;
  if (message.kind === "system") return <Markdown text={wordingOf(message)} />;
  if (message.review)
    return (
      <Lazy fallback={<Markdown text={message.text} />}>
        <ReviewCard review={message.review} />
      </Lazy>
    );
  if (message.entry)
    return (
      <Lazy fallback={<p className="text-body whitespace-pre-wrap">{plainText(message.text)}</p>}>
        <TaskEntryBody message={message} entry={message.entry} />
      </Lazy>
    );
  if (message.quoted.length > 0) {
    return message.quoted.map((quoted, index) => (
      <Quote key={index} quoted={quoted} sharerId={message.author_id} />
    ));
  }
  return (
    <>
      {message.refers_to_id && (
        <Lazy>
          <ReferredMessage messageId={message.refers_to_id} />
        </Lazy>
      )}
      <Markdown
        text={message.text}
        handles={message.mention_ids.flatMap((id) => members.get(id)?.handle ?? [])}
      />
      {message.edited_at && (
        <p title={formats.moment(message.edited_at)} className="text-xs text-faint">
          {t("edited")}
        </p>
      )}
      <Attachments files={message.attachments} />
    </>
  );
}
