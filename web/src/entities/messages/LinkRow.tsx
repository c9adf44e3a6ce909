/**
 * A list row that links into a conversation, as in the inbox, threads, search results and quotes.
 */
import { createLink } from "@tanstack/react-router";
import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import type { Outsider } from "@/api";
import type { ConversationRef } from "@/entities/conversations/links";
import { useConversationLabel } from "@/entities/conversations/names";
import { Avatar } from "@/entities/members/Avatar";
import { useMembers } from "@/entities/members/queries";
import { useFormats } from "@/i18n/formats";
import { OutsiderAvatar, OutsiderMark } from "./Outsider";

interface Props extends ComponentProps<"a"> {
  memberId: string | null;
  /** Who wrote the text through that member's account, if it is not their own. */
  outsider?: Outsider | null;
  /** The link's text. By default, the member's name. */
  heading?: string;
  place: ConversationRef;
  time: string;
  /** Content with controls of its own. Without any, the whole row is the link. */
  controls?: ReactNode;
}

function PlainLinkRow(props: Props) {
  const { memberId, outsider, heading, place, time, controls, children, ...link } = props;
  const formats = useFormats();
  const labelOf = useConversationLabel();
  const member = useMembers().get(memberId ?? "");
  return (
    <li
      className={clsx(
        "relative flex gap-3 px-3.5 py-3 first:rounded-t-xl last:rounded-b-xl",
        !controls && "hover:bg-hover",
      )}
    >
      {outsider ? <OutsiderAvatar outsider={outsider} /> : <Avatar member={member} />}
      <div className="flex min-w-0 grow flex-col gap-1 wrap-anywhere">
        <p className={clsx("flex flex-wrap items-baseline gap-x-2", controls && "max-sm:min-h-8")}>
          <a
            {...link}
            className={clsx(
              "font-semibold",
              controls ? "reach hover:underline" : "before:absolute before:inset-0",
            )}
          >
            {heading ?? outsider?.name ?? member?.display_name ?? "Ally"}
          </a>
          {outsider && <OutsiderMark outsider={outsider} />}
          <span className="text-xs text-faint">
            {labelOf(place)} · <time dateTime={time}>{formats.recent(time)}</time>
          </span>
        </p>
        {/* On a phone, controls need the room under the avatar too. */}
        <div
          className={clsx(
            "flex flex-col gap-1 empty:hidden",
            controls && "max-sm:-ms-11 max-sm:mt-1",
          )}
        >
          {children}
          {controls}
        </div>
      </div>
    </li>
  );
}

export const LinkRow = createLink(PlainLinkRow);
