/** Loads a preview's state and log. */
import { api, ok, type Frame, type PreviewStatus } from "@/api";
import { isReconnection, liveQuery } from "@/sync/live";
import type { Subject } from "./links";

export function previewQuery(subject: Subject) {
  const { kind, id } = subject;
  return liveQuery({
    queryKey: ["dev-preview", kind, id],
    load: () =>
      kind === "task"
        ? ok(api.GET("/tasks/{task_id}/preview", { params: { path: { task_id: id } } }))
        : ok(api.GET("/projects/{project_id}/preview", { params: { path: { project_id: id } } })),
    outdatedBy: (frame, preview) => outdates(frame, subject, preview),
    transient: true,
  });
}

export function isLive({ state }: PreviewStatus): boolean {
  return state === "starting" || state === "running" || state === "offline";
}

function outdates(frame: Frame, { id }: Subject, preview?: PreviewStatus): boolean {
  switch (frame.type) {
    case "preview.updated":
      return (frame.data.task_id ?? frame.data.project_id) === id;
    case "branch.updated":
      return frame.data.task_id === id;
    case "task.updated":
      return frame.data.id === id && preview?.configured === true;
    case "project.updated":
      return frame.data.id === preview?.project_id;
    default:
      return (
        (frame.type === "machine.presence" || isReconnection(frame)) && !!preview && isLive(preview)
      );
  }
}
