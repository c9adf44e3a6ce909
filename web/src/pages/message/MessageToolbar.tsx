/** What can be done to a message. A mouse brings it out by hovering, a finger by a tap. */
import { Ellipsis, Forward, MessageSquareText, SmilePlus } from "lucide-react";
import { lazy } from "react";
import type { Message } from "@/api";
import { useOpenThread } from "@/entities/messages/actions";
import { useAct } from "@/entities/messages/interaction";
import { isSpoken } from "@/entities/messages/permissions";
import { selectedExcerpt } from "@/features/share-messages/excerpt";
import { ActionButton } from "@/ui/ActionButton";
import { IconButton } from "@/ui/Button";
import { MenuButton } from "@/ui/MenuButton";
import { useText } from "./strings";

const MessageMenu = lazy(() => import("./MessageMenu"));
const ReactionPicker = lazy(() => import("@/features/add-reaction/ReactionPicker"));

export function MessageToolbar({ message, inThread }: { message: Message; inThread?: boolean }) {
  const t = useText();
  const { act, writable } = useAct();
  const openThread = useOpenThread(message);
  const spoken = isSpoken(message);
  const share = (row: Element) =>
    act({ dialog: { kind: "share", messages: [message], excerpt: selectedExcerpt(message, row) } });
  return (
    <div className="pointer-events-none absolute end-4 -top-5 z-10 flex rounded-lg border bg-raised p-px opacity-0 shadow-control group-hover:pointer-events-auto group-hover:opacity-100 group-has-[form]:pointer-events-none! group-has-[form]:opacity-0! has-focus-visible:opacity-100 has-aria-expanded:pointer-events-auto has-aria-expanded:opacity-100 pointer-coarse:-top-10 pointer-coarse:group-focus-within:pointer-events-auto pointer-coarse:group-focus-within:opacity-100">
      {writable && spoken && (
        <MenuButton
          icon={SmilePlus}
          label={t("react")}
          menu={(opening) => <ReactionPicker message={message} {...opening} />}
        />
      )}
      {!inThread && spoken && (writable || message.thread) && (
        <ActionButton
          look="quiet"
          icon={MessageSquareText}
          aria-label={t("reply")}
          action={openThread}
        />
      )}
      {spoken && (
        <IconButton
          icon={Forward}
          label={t("share")}
          onClick={({ currentTarget }) => share(currentTarget)}
        />
      )}
      <MenuButton
        icon={Ellipsis}
        label={t("more")}
        menu={(opening) => <MessageMenu message={message} {...opening} />}
      />
    </div>
  );
}
