/** The layout of a message, sent or not: its author and time, and then its content. */
import clsx from "clsx";
import type { ReactNode } from "react";
import type { Member, Outsider } from "@/api";
import { Avatar } from "@/entities/members/Avatar";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/badges";
import { OutsiderAvatar, OutsiderMark } from "./Outsider";
import { useText } from "./strings";

interface Props {
  author?: Member;
  /** Who wrote it through the author's account. Their name then stands in the author's place. */
  outsider?: Outsider | null;
  time: string;
  /** Whether it goes on under the previous message's heading. */
  continued?: boolean;
  mentionsMe?: boolean;
  /** Extra content for the heading, after the time. */
  aside?: ReactNode;
  children: ReactNode;
}

export function MessageFrame(props: Props) {
  const { outsider, time, continued, mentionsMe, aside, children } = props;
  const author = outsider ? undefined : props.author;
  const t = useText();
  const formats = useFormats();
  return (
    // Focusable, so that a tap brings out the controls that a mouse gets by hovering.
    <article
      tabIndex={-1}
      className={clsx(
        "group relative flex gap-3 px-4 py-0.5 outline-none has-[>div>label]:pe-11 md:px-5 md:has-[>div>label]:pe-12",
        !continued && "mt-2 pt-1",
        mentionsMe ? "bg-warn-wash/60" : "hover:bg-hover",
      )}
    >
      <div className="w-8 shrink-0">
        {!continued && (
          <div className="pt-1">
            {outsider ? <OutsiderAvatar outsider={outsider} /> : <Avatar member={author} />}
          </div>
        )}
      </div>
      <div className="max-w-4xl min-w-0 grow">
        <div className={continued ? "sr-only" : "flex flex-wrap items-baseline gap-x-2"}>
          <span title={author && `@${author.handle}`} className="truncate font-semibold">
            {outsider?.name ?? author?.display_name}
          </span>
          {outsider && <OutsiderMark outsider={outsider} />}
          {author?.kind === "agent" && <Badge>{t("agent")}</Badge>}
          <time dateTime={time} title={formats.moment(time)} className="text-xs text-faint">
            {formats.clock(time)}
          </time>
          {!continued && aside}
        </div>
        {children}
      </div>
    </article>
  );
}
