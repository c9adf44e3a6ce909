/** Shows a quoted copy of a message, with its author, who shared it, and a link to the original. */
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { hasStatus, type Quoted } from "@/api";
import { Attachments } from "@/entities/files/Attachments";
import { useHandles } from "@/entities/members/queries";
import { useErrorText } from "@/i18n/errors";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/badges";
import { Markdown } from "@/ui/markdown/Markdown";
import { useAuthorName } from "./authors";
import { linkToMessage } from "./links";
import { OutsiderMark } from "./Outsider";
import { loadMessage } from "./queries";
import { useText } from "./strings";

export function Quote({ quoted, sharerId }: { quoted: Quoted; sharerId: string | null }) {
  const t = useText();
  const formats = useFormats();
  const sharer = useHandles()([sharerId ?? ""]);
  const author = useAuthorName()(quoted);
  return (
    <figure className="my-1 w-fit max-w-full rounded-e-lg border-s-3 border-accent/50 bg-sunken py-1.5 ps-3 pe-4">
      <figcaption className="flex flex-wrap items-baseline gap-x-2 text-xs wrap-anywhere text-faint">
        <span className="font-medium text-soft">{t("sharedBy", { sharer, author })}</span>
        {quoted.outsider && <OutsiderMark outsider={quoted.outsider} />}
        <time dateTime={quoted.created_at}>{formats.moment(quoted.created_at)}</time>
        {quoted.excerpt && <Badge>{t("excerpt")}</Badge>}
        <LinkBack messageId={quoted.message_id} />
      </figcaption>
      <Markdown text={quoted.text} />
      <Attachments files={quoted.attachments} />
    </figure>
  );
}

/**
 * A link to the original message. It asks the server when pressed, since only the server knows
 * whether the reader may see it.
 */
function LinkBack({ messageId }: { messageId: string }) {
  const t = useText();
  const describeError = useErrorText();
  const navigate = useNavigate();
  const { mutate, error } = useMutation({
    mutationFn: () => loadMessage(messageId),
    onSuccess: (source) => navigate(linkToMessage(source)),
  });
  return (
    <>
      <a
        href={`/m/${messageId}`}
        className="aside-link"
        onClick={(event) => {
          if (event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          mutate();
        }}
      >
        {t("viewOriginal")}
      </a>
      {error && (
        <span role="alert" className="basis-full text-warn">
          {hasStatus(error, 404) ? t("originalHidden") : describeError(error)}
        </span>
      )}
    </>
  );
}
