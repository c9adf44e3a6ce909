/**
 * Loads a project's memory. It is stored on the project's machine, so no event reports a change.
 */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { mayChangeProjectFiles } from "@/entities/projects/queries";
import { liveQuery } from "@/sync/live";

export const MEMORY = "/projects/{project_id}/memory";

export interface FilePath {
  project_id: string;
  file_id: string;
}

export function memoryQuery(project_id: string) {
  return queryOptions({
    ...liveQuery({
      queryKey: ["memory", project_id],
      load: () => ok(api.GET(MEMORY, { params: { path: { project_id } } })),
      outdatedBy: mayChangeProjectFiles,
      transient: true,
    }),
    // The person may be coming back from their editor.
    refetchOnWindowFocus: "always",
  });
}

export function sourcesQuery(project_id: string, entry_id: string) {
  const params = { path: { project_id, entry_id } };
  return queryOptions({
    queryKey: ["memory-sources", project_id, entry_id],
    gcTime: 0,
    queryFn: () => items(api.GET(`${MEMORY}/entries/{entry_id}/sources`, { params })),
  });
}

export function fileQuery(path: FilePath) {
  return queryOptions({
    queryKey: ["memory", path.project_id, path.file_id],
    gcTime: 0,
    queryFn: () => ok(api.GET(`${MEMORY}/files/{file_id}`, { params: { path } })),
  });
}

export function versionsQuery(path: FilePath) {
  return queryOptions({
    queryKey: ["memory", path.project_id, path.file_id, "versions"],
    gcTime: 0,
    queryFn: () => items(api.GET(`${MEMORY}/files/{file_id}/versions`, { params: { path } })),
  });
}

export function versionQuery(file: FilePath, number: number) {
  const path = { ...file, number };
  return queryOptions({
    queryKey: ["memory-version", path],
    queryFn: () => ok(api.GET(`${MEMORY}/files/{file_id}/versions/{number}`, { params: { path } })),
  });
}
