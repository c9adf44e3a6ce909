/** The requests that start and stop a preview, and that make this browser's link to it. */
import { api, ok, type PreviewStatus } from "@/api";
import { write } from "@/sync/live";
import type { Subject } from "./links";

const ofTask = (task_id: string) => ({ params: { path: { task_id } } });
const ofProject = (project_id: string) => ({ params: { path: { project_id } } });
const writePreview = (request: Promise<PreviewStatus>) =>
  write(request, (data) => ({ type: "preview.updated", data }));

export function startPreview({ kind, id }: Subject, approve?: string) {
  const body = { approve };
  return writePreview(
    kind === "task"
      ? ok(api.POST("/tasks/{task_id}/preview", { ...ofTask(id), body }))
      : ok(api.POST("/projects/{project_id}/preview", { ...ofProject(id), body })),
  );
}

export function stopPreview({ kind, id }: Subject) {
  return writePreview(
    kind === "task"
      ? ok(api.DELETE("/tasks/{task_id}/preview", ofTask(id)))
      : ok(api.DELETE("/projects/{project_id}/preview", ofProject(id))),
  );
}

export function createPreviewLink({ kind, id }: Subject) {
  return kind === "task"
    ? ok(api.POST("/tasks/{task_id}/preview/links", { ...ofTask(id), body: {} }))
    : ok(api.POST("/projects/{project_id}/preview/links", { ...ofProject(id), body: {} }));
}
