/**
 * The requests that change a project's memory. After each, even a refused one, it is loaded again.
 */
import { api, ok, type MemoryEdit, type NewDigest, type NewMemoryEntry } from "@/api";
import { cache } from "@/sync/cache";
import { write } from "@/sync/live";
import { MEMORY, type FilePath } from "./queries";

const ENTRY = `${MEMORY}/entries/{entry_id}` as const;

export function addEntry(project_id: string, body: NewMemoryEntry) {
  const params = { path: { project_id } };
  return thenReload(project_id, ok(api.POST(`${MEMORY}/entries`, { params, body })));
}

export function correctEntry(project_id: string, entry_id: string, text: string) {
  const params = { path: { project_id, entry_id } };
  return thenReload(project_id, ok(api.PUT(ENTRY, { params, body: { text } })));
}

export function forgetEntry(project_id: string, entry_id: string) {
  return thenReload(
    project_id,
    ok(api.DELETE(ENTRY, { params: { path: { project_id, entry_id } } })),
  );
}

export function saveFile(path: FilePath, body: MemoryEdit) {
  return thenReload(
    path.project_id,
    ok(api.PUT(`${MEMORY}/files/{file_id}`, { params: { path }, body })),
  );
}

export function restoreMemory(project_id: string) {
  const params = { path: { project_id } };
  return thenReload(project_id, ok(api.POST(`${MEMORY}/restore`, { params, body: {} })));
}

export function discardLostMemory(project_id: string) {
  const params = { path: { project_id } };
  return thenReload(project_id, ok(api.DELETE(`${MEMORY}/loss`, { params })));
}

export function startDigest(project_id: string, kind: NewDigest["kind"]) {
  const params = { path: { project_id } };
  const request = api.POST("/projects/{project_id}/digests", { params, body: { kind } });
  return write(ok(request), (data) => ({ type: "run.created", data }));
}

function thenReload<Answer>(projectId: string, request: Promise<Answer>): Promise<Answer> {
  return request.finally(() => cache.invalidateQueries({ queryKey: ["memory", projectId] }));
}
