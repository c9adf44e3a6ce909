/** Shows a message's reactions. Pressing one adds one's own, or removes it. */
import type { Message, Reaction } from "@/api";
import { useMe, useMembers } from "@/entities/members/queries";
import { toggleReaction } from "@/entities/messages/actions";
import { useInteraction } from "@/entities/messages/interaction";
import { useFormats } from "@/i18n/formats";
import { useAction } from "@/ui/useAction";
import { useText } from "./strings";

const MAX_NAMED = 20;

export function Reactions({ message }: { message: Message }) {
  if (message.reactions.length === 0) return null;
  return (
    <div className="my-1 flex flex-wrap gap-x-1 pointer-coarse:-my-0.5 pointer-fine:gap-y-1">
      {message.reactions.map((reaction) => (
        <Chip key={reaction.emoji} message={message} reaction={reaction} />
      ))}
    </div>
  );
}

export function useToggleReaction(message: Message) {
  const me = useMe();
  return useAction((emoji: string) => toggleReaction(message, emoji, me.id)).mutate;
}

function Chip({ message, reaction }: { message: Message; reaction: Reaction }) {
  const { emoji, member_ids } = reaction;
  const t = useText();
  const members = useMembers();
  const toggle = useToggleReaction(message);
  const named = member_ids.slice(0, MAX_NAMED).map((id) => members.get(id)?.display_name ?? "");
  const names = useFormats().list(member_ids.length > MAX_NAMED ? [...named, "…"] : named);
  return (
    <button
      type="button"
      title={names}
      aria-label={t("reacted", { emoji, count: member_ids.length, names })}
      aria-pressed={member_ids.includes(useMe().id)}
      disabled={!useInteraction().writable}
      onClick={() => toggle(emoji)}
      className="group/chip rounded-full pointer-coarse:h-11 pointer-coarse:min-w-11"
    >
      <span className="flex items-center justify-center gap-1 rounded-full border bg-sunken px-2 py-px text-sm text-soft tabular-nums group-hover/chip:border-line-strong group-aria-pressed/chip:border-accent/50 group-aria-pressed/chip:bg-accent-wash group-aria-pressed/chip:text-accent pointer-coarse:px-2.5 pointer-coarse:py-1">
        <span className="font-emoji">{emoji}</span>
        <span className="text-xs font-medium">{member_ids.length}</span>
      </span>
    </button>
  );
}
