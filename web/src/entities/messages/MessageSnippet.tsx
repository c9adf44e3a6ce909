/** Shows the start of a message, so that a dialog can say which one is meant. */
import type { Message } from "@/api";
import { useMembers } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { OutsiderMark } from "./Outsider";
import { snippetOf } from "./snippet";
import { useText } from "./strings";

export function MessageSnippet({ message, text }: { message: Message; text?: string }) {
  const t = useText();
  const formats = useFormats();
  const author = useMembers().get(message.author_id ?? "");
  const { outsider } = message;
  return (
    <div className="shrink-0 border-s-3 border-line-strong ps-3 text-sm">
      <p className="flex items-baseline gap-x-2">
        <span className="truncate font-semibold">
          {outsider?.name ?? author?.display_name ?? "Ally"}
        </span>
        {outsider && <OutsiderMark outsider={outsider} />}
        <span className="shrink-0 text-xs text-faint">{formats.recent(message.created_at)}</span>
      </p>
      <p className="line-clamp-2 wrap-anywhere text-soft">
        {message.deleted ? t("deleted") : snippetOf({ ...message, text: text ?? message.text })}
      </p>
    </div>
  );
}
