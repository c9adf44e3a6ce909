/** Loads what every screen of a workspace needs, or redirects to sign-in if nobody is signed in. */
import { redirect } from "@tanstack/react-router";
import { hasStatus } from "@/api";
import { agentsQuery } from "@/entities/agents/queries";
import { approvalsQuery } from "@/entities/approvals/queries";
import { conversationsQuery } from "@/entities/conversations/queries";
import { machinesQuery } from "@/entities/machines/queries";
import { membersQuery, meQuery } from "@/entities/members/queries";
import { liveRunsQuery } from "@/entities/runs/queries";
import { workspaceQuery } from "@/entities/workspace/queries";
import { setLocale } from "@/i18n/locale";
import { preload } from "@/sync/cache";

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
    me.then(setLocale),
    me.then(({ id }) => preload(conversationsQuery(id))),
    preload(membersQuery),
    preload(agentsQuery),
    preload(machinesQuery),
    preload(liveRunsQuery),
    preload(approvalsQuery),
  ]);
  return { meId: (await me).id };
}
