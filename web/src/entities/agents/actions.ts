/** The requests that change one's agents. */
import { api, ok, type AgentChange, type AgentMove, type NewAgent } from "@/api";
import { write } from "@/sync/live";

export function createAgent(body: NewAgent) {
  return write(ok(api.POST("/agents", { body })), (data) => ({ type: "agent.created", data }));
}

export function changeAgent(agent_id: string, body: AgentChange) {
  const request = api.PATCH("/agents/{agent_id}", { params: { path: { agent_id } }, body });
  return write(ok(request), (data) => ({ type: "agent.updated", data }));
}

export function moveAgent(agent_id: string, body: AgentMove) {
  const request = api.POST("/agents/{agent_id}/move", { params: { path: { agent_id } }, body });
  return write(ok(request), (data) => ({ type: "agent.updated", data }));
}

export function resumeAgent(agent_id: string) {
  const request = api.POST("/agents/{agent_id}/resume", {
    params: { path: { agent_id } },
    body: {},
  });
  return write(ok(request), (data) => ({ type: "agent.updated", data }));
}
