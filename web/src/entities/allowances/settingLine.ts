/** Writes a setting of ally.toml as one line, as an approval shows it. */
import type { ProjectSetting } from "@/api";

export function settingLine({ name, value }: ProjectSetting): string {
  if (name === "confine" || name === "memory.terminal") return `${name} = ${value}`;
  if (name === "unconfined") return `${name} ${value}`;
  const isList = ["network.allow", "sealed.inputs", "worktrees.copy"].includes(name);
  return `${name} ${isList ? "has" : "="} ${JSON.stringify(value)}`;
}
