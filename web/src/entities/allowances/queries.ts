/**
 * Loads what a project's runs may do beyond their sandbox. The list is stored on the project's
 * machine, so no event reports a change.
 */
import { queryOptions } from "@tanstack/react-query";
import { api, ok, type Frame } from "@/api";
import { mayChangeProjectFiles } from "@/entities/projects/queries";
import { liveQuery } from "@/sync/live";

export const ALLOWED = "/projects/{project_id}/allowed";

export function allowedQuery(project_id: string) {
  return queryOptions({
    ...liveQuery({
      queryKey: ["allowed", project_id],
      load: () => ok(api.GET(ALLOWED, { params: { path: { project_id } } })),
      outdatedBy: (frame: Frame) =>
        frame.type.startsWith("approval.") || mayChangeProjectFiles(frame),
      transient: true,
    }),
    // The person may be coming back from their editor or terminal.
    refetchOnWindowFocus: "always",
  });
}
