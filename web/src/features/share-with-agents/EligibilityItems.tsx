/**
 * Items for a message's menu, which say whether one's own agents can read it, and offer to share it
 * if not.
 */
import { useQuery } from "@tanstack/react-query";
import { Handshake, TextQuote } from "lucide-react";
import type { Message } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import { messageEligibilityQuery } from "@/entities/grants/queries";
import { useHandles, useMe, useMembers } from "@/entities/members/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { isAuthored } from "@/entities/messages/permissions";
import { MenuDivider, MenuItem, MenuNote } from "@/ui/Menu";
import { useText } from "./strings";

export function EligibilityItems({ message }: { message: Message }) {
  const t = useText();
  const me = useMe();
  const handles = useHandles();
  const { setInteraction, writable } = useInteraction();
  const author = useMembers().get(message.author_id ?? "");
  const hasAgent = useAgentsIn(message.home_id).some(({ owner_id }) => owner_id === me.id);
  const enabled = hasAgent && isAuthored(message) && message.author_id !== me.id;
  const { data } = useQuery({ ...messageEligibilityQuery(message), enabled });
  if (!data?.length) return null;
  const withheld = data.filter(({ basis }) => basis === null);
  const agents = handles((withheld.length ? withheld : data).map(({ agent_id }) => agent_id));
  const open = withheld.length > 0 && writable;
  return (
    <>
      <MenuDivider />
      <MenuNote>{t(withheld.length ? "cannotRead" : "canRead", { agents })}</MenuNote>
      {open && (
        <MenuItem
          icon={TextQuote}
          onSelect={() => setInteraction({ dialog: { kind: "share", messages: [message] } })}
        >
          {t("quoteForAgents")}
        </MenuItem>
      )}
      {open && author?.kind === "person" && (
        <MenuItem
          icon={Handshake}
          onSelect={() => setInteraction({ dialog: { kind: "grant", message } })}
        >
          {t("shareWithAuthor", author)}
        </MenuItem>
      )}
    </>
  );
}
