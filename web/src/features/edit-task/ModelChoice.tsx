/** Shows the model and the mode that a task has chosen, and changes them. */
import { Cpu } from "lucide-react";
import { useState } from "react";
import type { TaskDetail } from "@/api";
import { useModeText } from "@/entities/sessions/strings";
import { changeTask } from "@/entities/tasks/actions";
import { ModelFields, readChoice } from "@/entities/tasks/ModelFields";
import { useModelText } from "@/entities/tasks/strings";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/FormDialog";

export function ModelChoice({ task }: { task: TaskDetail }) {
  const t = useModelText();
  const modeText = useModeText();
  const [seen, setSeen] = useState<Pick<TaskDetail, "model" | "mode">>();
  const { model, mode } = task;
  const chosen = [model, mode && modeText(mode)].filter(Boolean).join(" · ");
  return (
    <div>
      <Button
        variant="quiet"
        icon={Cpu}
        title={t("both")}
        className="-ms-3 max-w-full"
        onClick={() => setSeen({ model, mode })}
      >
        <span className="truncate">{chosen || t("both")}</span>
      </Button>
      {seen && (
        <FormDialog
          title={t("both")}
          submit={t("save")}
          action={(field) => changeTask(task.id, { ...readChoice(field), expected: seen })}
          onClose={() => setSeen(undefined)}
        >
          <ModelFields {...seen} />
          <p className="text-sm text-faint">{t("hint")}</p>
        </FormDialog>
      )}
    </div>
  );
}
