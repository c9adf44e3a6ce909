/** The URL that opens a preview, for whoever follows it. */
import { linkOptions } from "@tanstack/react-router";

/** A task's worktree, or a project's own folder. */
export interface Subject {
  kind: "task" | "project";
  id: string;
}

export function linkToPreview({ kind, id }: Subject) {
  return linkOptions({ to: "/preview/$kind/$id", params: { kind, id } });
}
