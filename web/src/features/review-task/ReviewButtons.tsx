/** Approving a task that is in review, or sending it back with findings. */
import { Check } from "lucide-react";
import { useState } from "react";
import type { Task } from "@/api";
import { review } from "@/entities/tasks/actions";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { useHold } from "@/ui/usePinned";
import { FindingsDialog } from "./ReviewDialogs";
import { useText } from "./strings";

/** Findings that are being written stay when the buttons go. */
export function ReviewButtons({ task, offered }: { task: Task; offered: boolean }) {
  const t = useText();
  const [writing, setWriting] = useState(false);
  useHold(writing);
  return (
    <>
      {offered && task.status === "in_review" && (
        <>
          <ActionButton
            look="primary"
            icon={Check}
            action={() => review(task.id, { verdict: "approve" })}
          >
            {t("approve")}
          </ActionButton>
          <Button onClick={() => setWriting(true)}>{t("requestChanges")}</Button>
        </>
      )}
      {writing && <FindingsDialog task={task} onClose={() => setWriting(false)} />}
    </>
  );
}
