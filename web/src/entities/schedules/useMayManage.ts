/** Says whether the person can change a scheduled task or a hook. */
import type { Hook, Schedule } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";

export function useMayManage({ agent_id, creator_id, state }: Schedule | Hook): boolean {
  const me = useMe();
  const ownerId = useAgent(agent_id)?.owner_id;
  return state !== "cancelled" && (me.id === creator_id || me.id === ownerId);
}
