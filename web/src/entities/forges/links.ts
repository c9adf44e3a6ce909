/** Builds the URL of a project's forge page. */
import { linkOptions } from "@tanstack/react-router";

export function linkToForge(projectId: string) {
  return linkOptions({ to: "/projects/$projectId/forge", params: { projectId } });
}
