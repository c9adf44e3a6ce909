/** The sidebar's agents, with live state. Pressing one opens the DM with it. */
import { AgentStatus, MachineStatus } from "@/entities/agents/AgentStatus";
import { useAgentsOpenToMe } from "@/entities/agents/queries";
import { useOpenDm } from "@/entities/conversations/actions";
import { Avatar } from "@/entities/members/Avatar";
import { useMembers } from "@/entities/members/queries";
import { NavButton, NavGroup } from "@/ui/nav";
import { useAction } from "@/ui/useAction";
import { useText } from "./strings";

export function AgentsNav() {
  const t = useText();
  const members = useMembers();
  const openDm = useAction(useOpenDm());
  const agents = useAgentsOpenToMe();
  if (agents.length === 0) return null;
  return (
    <NavGroup title={t("agents")}>
      {agents.map((agent) => (
        <NavButton
          key={agent.id}
          leading={<Avatar member={members.get(agent.id)} size="small" />}
          label={agent.display_name}
          detail={<MachineStatus agent={agent} />}
          onClick={() => openDm.mutate([agent.id])}
        >
          <AgentStatus agent={agent} />
        </NavButton>
      ))}
    </NavGroup>
  );
}
