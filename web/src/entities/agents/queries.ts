/** Loads the workspace's agents, and picks out the common subsets. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { api, items, type Agent, type Member } from "@/api";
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
