/** Loads what every screen of a workspace needs, or sends a stranger to sign in. */
import { redirect } from "@tanstack/react-router";
import { hasStatus } from "@/api";
import { agentsQuery } from "@/features/agents/queries";
import { conversationsQuery } from "@/features/conversations/queries";
import { machinesQuery } from "@/features/machines/queries";
import { membersQuery, meQuery } from "@/features/members/queries";
import { approvalsQuery, liveRunsQuery } from "@/features/runs/queries";
import { adoptLocale } from "@/i18n/locale";
import { preload } from "@/sync/cache";
import { workspaceQuery } from "./queries";

export async function enterWorkspace(next: string): Promise<{ meId: string }> {
  try {
    // First and alone: the socket resumes from its position, so all else must be newer.
    await preload(workspaceQuery);
  } catch (error) {
    if (hasStatus(error, 401)) redirect({ to: "/sign-in", search: { next }, throw: true });
    throw error;
  }
  const me = preload(meQuery);
  await Promise.all([
    me.then(adoptLocale),
    me.then(({ id }) => preload(conversationsQuery(id))),
    preload(membersQuery),
    preload(agentsQuery),
    preload(machinesQuery),
    preload(liveRunsQuery),
    preload(approvalsQuery),
  ]);
  return { meId: (await me).id };
}
