/**
 * Picks the files of a diff that start expanded. Their total size is limited, so that a large diff
 * opens quickly.
 */
import type { FileDiff } from "@/api";

const MAX_EXPANDED_CHARACTERS = 60_000;

export function initiallyExpanded(files: FileDiff[]): Set<string> {
  const paths = new Set<string>();
  let room = MAX_EXPANDED_CHARACTERS;
  for (const { path, diff } of files) {
    if (diff.length > room) continue;
    room -= diff.length;
    paths.add(path);
  }
  return paths;
}
