/**
 * Describes an agent's settings to the edit form: which change together, and how each is displayed.
 */
import type { Agent } from "@/api";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { useHandles } from "@/entities/members/queries";
import { useModeText } from "@/entities/sessions/strings";
import type { FieldDescriptions } from "@/ui/edit/EditForm";
import type { FieldGroups } from "@/ui/edit/pending";
import { useSettingsText, useText } from "./strings";

export const FIELD_GROUPS: FieldGroups<Agent> = [
  ["visibility", "open_to"],
  ["trusts_everyone", "trusted_ids"],
  ["engine", "model"],
];

export function useFieldDescriptions(agent: Agent): FieldDescriptions<Agent> {
  const t = useText();
  const setting = useSettingsText();
  const modeText = useModeText();
  const handles = useHandles();
  const trusted = handles(agent.trusted_ids, Infinity) || t("trustNobody");
  return {
    display_name: [t("displayName"), agent.display_name],
    description: [t("description"), agent.description],
    permission: [t("permission"), t(agent.permission)],
    visibility: [t("visibility"), t(agent.visibility)],
    open_to: [t("openTo"), t(agent.open_to)],
    trusted_ids: [t("trust"), agent.trusts_everyone ? t("trustEveryone") : trusted],
    auto_wake: [t("autoWake"), agent.auto_wake],
    engine: [t("engine"), ENGINE_NAMES[agent.engine]],
    model: [setting("model"), agent.model ?? setting("enginesOwn")],
    mode: [setting("mode"), agent.mode ? modeText(agent.mode) : setting("enginesOwn")],
    daily_token_budget: [
      setting("budget"),
      String(agent.daily_token_budget ?? setting("noBudget")),
    ],
    daily_cost_budget: [
      setting("costBudget"),
      String(agent.daily_cost_budget ?? setting("noBudget")),
    ],
    memory_reach: [setting("memoryReach"), setting(agent.memory_reach)],
    sealed: [setting("sealed"), agent.sealed],
  };
}
