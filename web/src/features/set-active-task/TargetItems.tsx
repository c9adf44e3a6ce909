import { Crosshair } from "lucide-react";
import type { TaskDetail } from "@/api";
import { isOpenTo, useAgentsIn } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { setTarget } from "@/entities/targets/actions";
import { useErrorText } from "@/i18n/errors";
import { MenuDivider, MenuItem } from "@/ui/Menu";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

/**
 * Menu items that make a task an agent's active task, or the thread's focus, in the conversation
 * that it came from.
 */
export function TargetItems({ task }: { task: TaskDetail }) {
  const t = useText();
  const me = useMe();
  const describeError = useErrorText();
  const agents = useAgentsIn(task.home_id).filter((agent) => isOpenTo(agent, me.id));
  const fromThread = task.source_id !== task.home_id;
  const targetAt = (agentId: string | null) => () =>
    void setTarget(task.source_id, agentId, task.id).then(
      () => toast(t("targetSet")),
      (error: unknown) => toast(describeError(error)),
    );
  return (
    <>
      {(fromThread || agents.length > 0) && <MenuDivider />}
      {fromThread && (
        <MenuItem icon={Crosshair} onSelect={targetAt(null)}>
          {t("setFocus")}
        </MenuItem>
      )}
      {agents.map((agent) => (
        <MenuItem key={agent.id} icon={Crosshair} onSelect={targetAt(agent.id)}>
          {t("setTarget", agent)}
        </MenuItem>
      ))}
    </>
  );
}
