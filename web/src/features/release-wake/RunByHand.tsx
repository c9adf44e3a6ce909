/**
 * A button with which an agent's owner approves a refused mention, or runs a blocked wake, once.
 */
import { Check, Play } from "lucide-react";
import type { Verdict } from "@/api";
import { useMembers } from "@/entities/members/queries";
import { runByHand } from "@/entities/wakes/actions";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";

interface Props {
  messageId: string;
  verdict: Verdict;
  /** Whether the button names the agent. Use it where the surroundings do not. */
  named?: boolean;
  className?: string;
}

export function RunByHand({ messageId, verdict: { agent_id, reason }, named, className }: Props) {
  const t = useText();
  const handle = useMembers().get(agent_id)?.handle ?? "";
  const refused = reason === "not_yours";
  const label = t(refused ? "approveOnce" : "runByHand");
  return (
    <ActionButton
      icon={refused ? Check : Play}
      title={refused ? t("approveMeaning") : undefined}
      className={className}
      action={() => runByHand(messageId, agent_id)}
    >
      {named ? <span className="max-w-48 truncate">{`${label}: @${handle}`}</span> : label}
    </ActionButton>
  );
}
