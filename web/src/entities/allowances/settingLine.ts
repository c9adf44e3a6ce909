/** Writes a setting of ally.toml as one line, as an approval shows it. */
import type { ProjectSetting, SettingName } from "@/api";

const SWITCHES: SettingName[] = [
  "confine",
  "memory.terminal",
  "forge.trust_writers",
  "forge.open_pull_requests",
  "forge.push_fixes",
  "forge.auto_merge",
];
const LISTS: SettingName[] = [
  "network.allow",
  "sealed.inputs",
  "worktrees.copy",
  "forge.read",
  "forge.trust",
];

export function settingLine({ name, value }: ProjectSetting): string {
  if (SWITCHES.includes(name)) return `${name} = ${value}`;
  if (name === "unconfined") return `${name} ${value}`;
  return `${name} ${LISTS.includes(name) ? "has" : "="} ${JSON.stringify(value)}`;
}
