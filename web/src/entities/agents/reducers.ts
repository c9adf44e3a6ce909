/** Applies the server's events to agents. */
import type { Agent, Frame } from "@/api";
import { updateEach, upsert } from "@/sync/lists";

export function applyToAgents(agents: Agent[], frame: Frame): Agent[] {
  switch (frame.type) {
    case "agent.created":
    case "agent.updated":
      return upsert(agents, frame.data);
    case "agent.presence": {
      const { agent_id, state } = frame.data;
      return updateEach(agents, (agent) => (agent.id === agent_id ? { ...agent, state } : agent));
    }
    case "machine.presence": {
      const { machine_id, online } = frame.data;
      return updateEach(agents, (agent) =>
        agent.machine_id === machine_id ? { ...agent, machine_online: online } : agent,
      );
    }
    case "member.updated": {
      const { id, handle, display_name, active } = frame.data;
      return updateEach(agents, (agent) =>
        agent.id === id ? { ...agent, handle, display_name, active } : agent,
      );
    }
    default:
      return agents;
  }
}
