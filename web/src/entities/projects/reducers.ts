/** Applies the server's events to projects. */
import type { Frame, Project } from "@/api";
import { removeById, upsert } from "@/sync/lists";

export function applyToProjects(projects: Project[], frame: Frame): Project[] {
  if (frame.type === "project.removed") return removeById(projects, frame.data.id);
  const changed = frame.type === "project.created" || frame.type === "project.updated";
  return changed ? upsert(projects, frame.data) : projects;
}
