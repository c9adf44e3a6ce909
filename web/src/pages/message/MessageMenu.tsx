/** A message's menu, with the actions that its toolbar has no button for. */
import {
  Copy,
  CornerUpLeft,
  Forward,
  Link,
  ListChecks,
  ListTodo,
  Pencil,
  Quote,
  Route,
  Trash2,
} from "lucide-react";
import { useState } from "react";
import type { Message } from "@/api";
import { isInTask } from "@/entities/conversations/links";
import { useDraft } from "@/entities/drafts/draft";
import { useMe, useMembers } from "@/entities/members/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { canDelete, canEdit, isAuthored, isTaskRecord } from "@/entities/messages/permissions";
import { selectedExcerpt } from "@/features/share-messages/excerpt";
import { EligibilityItems } from "@/features/share-with-agents/EligibilityItems";
import { copy } from "@/ui/clipboard";
import { Menu, MenuDivider, MenuItem } from "@/ui/Menu";
import type { OpenMenuProps } from "@/ui/MenuButton";
import { useText as useUiText } from "@/ui/strings";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

export default function MessageMenu({
  message,
  ...menuProps
}: OpenMenuProps & { message: Message }) {
  const t = useText();
  const me = useMe();
  const author = useMembers().get(message.author_id ?? "");
  const { setInteraction, writable } = useInteraction();
  // Read at once, since the menu takes the focus and a press in it can clear the selection.
  const [excerpt] = useState(() => selectedExcerpt(message, menuProps.opener));
  const open = (kind: "delete" | "delivery" | "quotes") => () =>
    setInteraction({ dialog: { kind, message } });
  return (
    <Menu {...menuProps}>
      {writable && canEdit(message, me.id) && (
        <MenuItem icon={Pencil} onSelect={() => setInteraction({ editingId: message.id })}>
          {t("edit")}
        </MenuItem>
      )}
      {writable && isAuthored(message) && <TaskItem message={message} />}
      <CopyItems message={message} />
      <MenuDivider />
      {isAuthored(message) && (
        <>
          <MenuItem
            icon={Forward}
            onSelect={() =>
              setInteraction({ dialog: { kind: "share", messages: [message], excerpt } })
            }
          >
            {t("share")}
          </MenuItem>
          <MenuItem icon={ListChecks} onSelect={() => setInteraction({ selected: [message] })}>
            {t("selectSeveral")}
          </MenuItem>
        </>
      )}
      {author && (
        <MenuItem icon={Quote} onSelect={open("quotes")}>
          {t("quotes")}
        </MenuItem>
      )}
      <MenuItem icon={Route} onSelect={open("delivery")}>
        {t("inspect")}
      </MenuItem>
      {isAuthored(message) && !isTaskRecord(message) && canDelete(author, me.id) && (
        <>
          <MenuDivider />
          <MenuItem icon={Trash2} danger onSelect={open("delete")}>
            {t("delete")}
          </MenuItem>
        </>
      )}
      {/* Last, so that nothing moves under the pointer when it has loaded. */}
      <EligibilityItems message={message} />
    </Menu>
  );
}

function TaskItem({ message }: { message: Message }) {
  const t = useText();
  const { setInteraction, conversationId } = useInteraction();
  const [, change] = useDraft(conversationId);
  return isInTask(message) ? (
    <MenuItem icon={CornerUpLeft} onSelect={() => change({ refersToId: message.id })}>
      {t("refer")}
    </MenuItem>
  ) : (
    <MenuItem
      icon={ListTodo}
      onSelect={() => setInteraction({ dialog: { kind: "newTask", message } })}
    >
      {t("createTask")}
    </MenuItem>
  );
}

function CopyItems({ message }: { message: Message }) {
  const t = useText();
  const ui = useUiText();
  const copying = (text: string) => () =>
    void copy(text).then(
      () => toast(ui("copied")),
      () => toast(ui("copyRefused")),
    );
  return (
    <>
      {message.text && (
        <MenuItem icon={Copy} onSelect={copying(message.text)}>
          {t("copyText")}
        </MenuItem>
      )}
      <MenuItem icon={Link} onSelect={copying(`${location.origin}/m/${message.id}`)}>
        {t("copyLink")}
      </MenuItem>
    </>
  );
}
