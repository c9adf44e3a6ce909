/** Loads how a project stands with its forge, and which projects have one. */
import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { mayChangeProjectFiles } from "@/entities/projects/queries";
import { liveQuery } from "@/sync/live";

export const FORGE = "/projects/{project_id}/forge";

/** Each load has the project's machine try the owner's login on the forge. */
export function forgeQuery(project_id: string) {
  return queryOptions({
    ...liveQuery({
      queryKey: ["forge", project_id],
      load: () => ok(api.GET(FORGE, { params: { path: { project_id } } })),
      outdatedBy: mayChangeProjectFiles,
      transient: true,
    }),
    // The person may be coming back from their editor or terminal.
    refetchOnWindowFocus: "always",
  });
}

const withForgeQuery = liveQuery({
  queryKey: ["projects-with-forge"],
  load: async () =>
    (await items(api.GET("/overview"))).flatMap((each) => (each.has_forge ? each.project.id : [])),
  transient: true,
});

/** The ids of the signed-in person's projects that have a forge. No forge is asked. */
export function useProjectsWithForge(): string[] {
  return useQuery(withForgeQuery).data ?? [];
}
