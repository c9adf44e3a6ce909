/** Offers to add one's own agents to a channel in which one has mentioned them. */
import { UserPlus } from "lucide-react";
import type { Verdict } from "@/api";
import { useAgentsIn, useOwnAgents } from "@/entities/agents/queries";
import { addMember } from "@/entities/conversations/actions";
import { useConversations } from "@/entities/conversations/queries";
import { runByHand } from "@/entities/wakes/actions";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";

interface Props {
  homeId: string;
  verdicts: Verdict[];
  /** If the message is sent already, each agent is also woken for it. */
  messageId?: string;
}

export default function AddAgents({ homeId, verdicts, messageId }: Props) {
  const t = useText();
  const channel = useConversations().find(({ id }) => id === homeId);
  const there = useAgentsIn(homeId).map(({ id }) => id);
  const missed = verdicts.filter(({ reason }) => reason === "not_in_conversation");
  const absent = useOwnAgents().filter(
    ({ id }) => !there.includes(id) && missed.some(({ agent_id }) => agent_id === id),
  );
  if (channel?.kind !== "channel" || channel.archived || absent.length === 0) return null;
  const add = async (agentId: string) => {
    await addMember(channel, agentId);
    if (messageId) await runByHand(messageId, agentId);
  };
  return (
    <div className="my-1 flex flex-wrap gap-2">
      {absent.map((agent) => (
        <ActionButton key={agent.id} icon={UserPlus} action={() => add(agent.id)}>
          {t(messageId ? "addAndWake" : "add", agent)}
        </ActionButton>
      ))}
    </div>
  );
}
