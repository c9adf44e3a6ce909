/** How frames change projects. */
import type { Frame, Project } from "@/api";
import { put } from "@/sync/lists";

export function applyToProjects(projects: Project[], frame: Frame): Project[] {
  const changed = frame.type === "project.created" || frame.type === "project.updated";
  return changed ? put(projects, frame.data) : projects;
}
