/** The bar above a composer that shows the thread's focus, and each agent's active task. */
import { Crosshair, X } from "lucide-react";
import type { Target } from "@/api";
import { useHandles } from "@/entities/members/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { clearTarget } from "@/entities/targets/actions";
import { TargetNote } from "@/entities/targets/TargetNote";
import { TaskLinkById } from "@/entities/tasks/chips";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";

export default function ActiveTasks({ targets }: { targets: Target[] }) {
  const t = useText();
  const handles = useHandles();
  const { writable } = useInteraction();
  const focusFirst = targets.toSorted((a, b) => (a.agent_id ?? "").localeCompare(b.agent_id ?? ""));
  return (
    <ul
      aria-label={t("activeTasks")}
      className="@container -mb-1 max-h-28 overflow-y-auto ps-2 text-sm"
    >
      {focusFirst.map((target) => {
        const who = target.agent_id && handles([target.agent_id]);
        return (
          <li key={target.agent_id ?? ""} className="flex items-center gap-2">
            <Crosshair className="text-faint" />
            <span className="max-w-28 shrink-0 truncate text-faint">{who ?? t("threadFocus")}</span>
            <TaskLinkById id={target.task_id} />
            <TargetNote target={target} className="min-w-0 flex-1 truncate @max-xl:invisible" />
            {writable && (
              <ActionButton
                variant="quiet"
                icon={X}
                aria-label={who ? t("clearTarget", { who }) : t("clearFocus")}
                action={() => clearTarget(target)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
