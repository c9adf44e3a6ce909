/** Decides what a push asks its owner. */
import type { Branch, ProjectForge } from "@/api";

/** Fixes are asked about once for a branch, and writers once for a project. */
export function questionsFor({ pull }: Branch, forge: ProjectForge) {
  // The push itself asks for the approval of a forge that ally.toml names.
  const hasForge = Boolean(forge.kind) || forge.problem?.code === "forge_unapproved";
  return { fixes: hasForge && !pull?.fixes_chosen, writers: hasForge && !forge.writers_chosen };
}
