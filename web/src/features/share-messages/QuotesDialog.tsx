/** A dialog that lists where a message has been quoted, as far as the reader may see. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { Quote } from "lucide-react";
import type { Message } from "@/api";
import { useMembers } from "@/entities/members/queries";
import { LinkRow } from "@/entities/messages/LinkRow";
import { linkToMessage } from "@/entities/messages/links";
import { quotesQuery } from "@/entities/messages/queries";
import { snippetOf } from "@/entities/messages/snippet";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { Rows } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { useText } from "./strings";

interface Props {
  message: Message;
  onClose: () => void;
}

export function QuotesDialog(props: Props) {
  const t = useText();
  return (
    <Dialog title={t("quotes")} onClose={props.onClose}>
      <Boundary>
        <Quotes {...props} />
      </Boundary>
    </Dialog>
  );
}

function Quotes({ message, onClose }: Props) {
  const t = useText();
  const members = useMembers();
  const { items, has_more } = useSuspenseQuery(quotesQuery(message.id)).data;
  if (items.length === 0)
    return <Empty icon={Quote} title={t("noQuotes")} text={t("noQuotesHint")} />;
  return (
    <>
      <Rows>
        {items.map((quote) => (
          <LinkRow
            key={quote.id}
            {...linkToMessage(quote)}
            onClick={onClose}
            memberId={quote.author_id}
            heading={t("sharedBy", { handle: members.get(quote.author_id ?? "")?.handle ?? "" })}
            place={quote}
            time={quote.created_at}
          >
            <p className="line-clamp-2 text-sm text-soft">{snippetOf(quote)}</p>
          </LinkRow>
        ))}
      </Rows>
      {has_more && (
        <p className="text-sm text-faint">{t("newestQuotes", { count: items.length })}</p>
      )}
    </>
  );
}
