/** The URL of a project's memory, or of one of its files. */
import { linkOptions } from "@tanstack/react-router";

export function linkToMemory(projectId: string, file?: string) {
  return linkOptions({
    to: "/projects/$projectId/memory",
    params: { projectId },
    search: { file },
  });
}
