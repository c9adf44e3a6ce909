/** Loads the signed-in person's projects, and the overview of their state. */
import { api, items, type Frame } from "@/api";
import { isLive } from "@/entities/runs/reducers";
import { isReconnection, liveQuery } from "@/sync/live";
import { applyToProjects } from "./reducers";

const CHANGES = /^(agent|machine|project|schedule|task)\.|^run\.(created|updated)$/;

export const overviewQuery = liveQuery({
  queryKey: ["overview"],
  load: () => items(api.GET("/overview")),
  outdatedBy: (frame) => isReconnection(frame) || CHANGES.test(frame.type),
});

/**
 * Whether a frame suggests loading a project's files from its machine again: a run has ended, or
 * the machine or the app has reconnected.
 */
export function mayChangeProjectFiles(frame: Frame): boolean {
  if (frame.type === "run.updated") return !isLive(frame.data);
  return isReconnection(frame) || (frame.type === "machine.presence" && frame.data.online);
}

export const projectsQuery = liveQuery({
  queryKey: ["projects"],
  load: () => items(api.GET("/projects")),
  apply: applyToProjects,
});
