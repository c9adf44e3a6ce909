/** Loads the workspace's agents, and picks out the common subsets. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { api, items, ok, type Agent, type Member, type Run } from "@/api";
import { memberIdsQuery } from "@/entities/conversations/queries";
import { useMe, useMembers } from "@/entities/members/queries";
import { isReconnection, liveQuery } from "@/sync/live";
import { applyToAgents } from "./reducers";

export const agentsQuery = liveQuery({
  queryKey: ["agents"],
  load: () => items(api.GET("/agents")),
  apply: applyToAgents,
  outdatedBy: isReconnection,
});

export function useAgents() {
  return useSuspenseQuery(agentsQuery).data;
}

export function useAgent(agentId: string) {
  return useAgents().find(({ id }) => id === agentId);
}

/** The signed-in person's active agents. */
export function useOwnAgents(): Agent[] {
  const me = useMe();
  return useAgents().filter(({ owner_id, active }) => active && owner_id === me.id);
}

/** The active agents that the signed-in person owns, or that are open to all members. */
export function useAgentsOpenToMe(): Agent[] {
  const me = useMe();
  return useAgents().filter((agent) => isOpenTo(agent, me.id));
}

/** The active agents in a channel or DM, or those that take part in a thread. */
export function useAgentsIn(conversationId: string): Agent[] {
  const inside = new Set(useQuery(memberIdsQuery(conversationId)).data);
  return useAgents().filter(({ id, active }) => active && inside.has(id));
}

export function isOpenTo(agent: Agent, memberId: string): boolean {
  return agent.active && (agent.owner_id === memberId || agent.open_to === "members");
}

/** The members whom the signed-in person can message: all people, and the agents open to them. */
export function useAddressableMembers(): Member[] {
  const mine = new Set(useAgentsOpenToMe().map(({ id }) => id));
  return [...useMembers().values()].filter(({ id, kind }) => kind === "person" || mine.has(id));
}

/** Whether a person owns a run's agent, or maintains it and the run is open to them. */
export function looksAfter(agent: Agent | undefined, run: Run, personId: string): boolean {
  const maintains = [agent, run].every((each) => each?.maintainer_ids.includes(personId));
  return agent?.owner_id === personId || maintains;
}

/** One agent with its instructions, which events leave out. */
export function agentQuery(agent_id: string) {
  return liveQuery({
    queryKey: ["agent", agent_id],
    load: () => ok(api.GET("/agents/{agent_id}", { params: { path: { agent_id } } })),
    outdatedBy: (frame) => frame.type === "agent.updated" && frame.data.id === agent_id,
    transient: true,
  });
}
