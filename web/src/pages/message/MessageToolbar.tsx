/** The buttons on a message. They appear on hover, or on a tap. */
import { Ellipsis, Forward, MessageSquareText, SmilePlus } from "lucide-react";
import { lazy } from "react";
import type { Message } from "@/api";
import { useOpenThread } from "@/entities/messages/actions";
import { useInteraction } from "@/entities/messages/interaction";
import { isAuthored } from "@/entities/messages/permissions";
import { selectedExcerpt } from "@/features/share-messages/excerpt";
import { ActionButton } from "@/ui/ActionButton";
import { IconButton } from "@/ui/Button";
import { MenuButton } from "@/ui/MenuButton";
import { useText } from "./strings";

const MessageMenu = lazy(() => import("./MessageMenu"));
const ReactionPicker = lazy(() => import("@/features/add-reaction/ReactionPicker"));

export function MessageToolbar({ message, inThread }: { message: Message; inThread?: boolean }) {
  const t = useText();
  const { setInteraction, writable } = useInteraction();
  const openThread = useOpenThread(message);
  const authored = isAuthored(message);
  const share = (row: Element) =>
    setInteraction({
      dialog: { kind: "share", messages: [message], excerpt: selectedExcerpt(message, row) },
    });
  return (
    <div className="pointer-events-none absolute end-4 -top-5 z-10 flex rounded-lg border bg-raised p-px opacity-0 shadow-control group-hover:pointer-events-auto group-hover:opacity-100 group-has-[form]:pointer-events-none! group-has-[form]:opacity-0! has-focus-visible:opacity-100 has-aria-expanded:pointer-events-auto has-aria-expanded:opacity-100 pointer-coarse:-top-10 pointer-coarse:group-focus-within:pointer-events-auto pointer-coarse:group-focus-within:opacity-100">
      {writable && authored && (
        <MenuButton
          icon={SmilePlus}
          label={t("react")}
          menu={(menuProps) => <ReactionPicker message={message} {...menuProps} />}
        />
      )}
      {!inThread && authored && (writable || message.thread) && (
        <ActionButton
          variant="quiet"
          icon={MessageSquareText}
          aria-label={t("reply")}
          action={openThread}
        />
      )}
      {authored && (
        <IconButton
          icon={Forward}
          label={t("share")}
          onClick={({ currentTarget }) => share(currentTarget)}
        />
      )}
      <MenuButton
        icon={Ellipsis}
        label={t("more")}
        menu={(menuProps) => <MessageMenu message={message} {...menuProps} />}
      />
    </div>
  );
}
