/** Shows what a task has cost the reader, and sets its budget. */
import { useQuery } from "@tanstack/react-query";
import { Wallet } from "lucide-react";
import { useState } from "react";
import type { TaskDetail } from "@/api";
import { changeTask } from "@/entities/tasks/actions";
import { BudgetField, readBudget } from "@/entities/tasks/BudgetField";
import { usageQuery } from "@/entities/usage/queries";
import { totalOf } from "@/entities/usage/sums";
import { dollars, useCostText } from "@/entities/usage/useCostText";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/FormDialog";
import { useText } from "./strings";

export function Budget({ task }: { task: TaskDetail }) {
  const t = useText();
  const costText = useCostText();
  const usage = useQuery(usageQuery({ task_id: task.id })).data;
  const [seen, setSeen] = useState<Pick<TaskDetail, "cost_budget">>();
  const { cost_budget } = task;
  return (
    <div>
      <Button
        variant="quiet"
        icon={Wallet}
        className="-ms-3"
        onClick={() => setSeen({ cost_budget })}
      >
        {cost_budget ? t("budgetOf", { amount: dollars(cost_budget) }) : t("setBudget")}
      </Button>
      {usage && totalOf(usage.total) > 0 && (
        <p className="text-sm text-faint">{t("costSoFar", { cost: costText(usage.cost) })}</p>
      )}
      {seen && (
        <FormDialog
          title={t("setBudget")}
          submit={t("save")}
          action={(field) =>
            changeTask(task.id, { cost_budget: readBudget(field), expected: seen })
          }
          onClose={() => setSeen(undefined)}
        >
          <BudgetField budget={seen.cost_budget} />
        </FormDialog>
      )}
    </div>
  );
}
