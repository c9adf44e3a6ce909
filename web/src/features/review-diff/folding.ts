/** Which files of a diff start unfolded: only so much, so that a large one opens quickly. */
import type { FileDiff } from "@/api";

const UNFOLDED_CHARACTERS = 60_000;

export function unfoldedAtFirst(files: FileDiff[]): Set<string> {
  const paths = new Set<string>();
  let room = UNFOLDED_CHARACTERS;
  for (const { path, diff } of files) {
    if (diff.length > room) continue;
    room -= diff.length;
    paths.add(path);
  }
  return paths;
}
