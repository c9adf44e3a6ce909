/** One's projects at a glance. */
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

/** Whether what a machine keeps for a project may have changed, or have come within reach. */
export function mayChangeProjectFiles(frame: Frame): boolean {
  if (frame.type === "run.updated") return !isLive(frame.data);
  return isReconnection(frame) || (frame.type === "machine.presence" && frame.data.online);
}

export const projectsQuery = liveQuery({
  queryKey: ["projects"],
  load: () => items(api.GET("/projects")),
  apply: applyToProjects,
});
