/** Writes a setting of ally.toml as one line, as an approval shows it. */
import type { ProjectSetting } from "@/api";

export function settingLine({ name, value }: ProjectSetting): string {
  if (name === "confine") return `${name} = ${value}`;
  const isList = name === "network.allow" || name === "sealed.inputs";
  return `${name} ${isList ? "has" : "="} ${JSON.stringify(value)}`;
}
