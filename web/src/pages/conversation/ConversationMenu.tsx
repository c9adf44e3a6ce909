/** The menu that holds, on a phone, what a conversation's header has no room for. */
import { Handshake, Settings2, Users } from "lucide-react";
import type { Conversation } from "@/api";
import { Menu, MenuDivider, MenuItem, MenuNote } from "@/ui/Menu";
import type { OpenMenuProps } from "@/ui/MenuButton";
import { useText } from "./strings";

export type HeaderDialog = "members" | "grants" | "settings";

interface Props extends OpenMenuProps {
  conversation: Conversation;
  onChoose: (dialog: HeaderDialog) => void;
}

export default function ConversationMenu({ conversation, onChoose, ...menuProps }: Props) {
  const t = useText();
  return (
    <Menu {...menuProps}>
      {conversation.topic && (
        <>
          <MenuNote>{conversation.topic}</MenuNote>
          <MenuDivider />
        </>
      )}
      <MenuItem icon={Users} onSelect={() => onChoose("members")}>
        {t("members")}
      </MenuItem>
      <MenuItem icon={Handshake} onSelect={() => onChoose("grants")}>
        {t("shareWithAgents")}
      </MenuItem>
      {conversation.kind === "channel" && (
        <MenuItem icon={Settings2} onSelect={() => onChoose("settings")}>
          {t("settings")}
        </MenuItem>
      )}
    </Menu>
  );
}
