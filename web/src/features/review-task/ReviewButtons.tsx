/** The buttons that approve a task in review, or send it back with findings. */
import { Check } from "lucide-react";
import { useState } from "react";
import type { Task } from "@/api";
import { submitReview } from "@/entities/tasks/actions";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { usePinWhile } from "@/ui/usePinned";
import { FindingsDialog } from "./ReviewDialogs";
import { useText } from "./strings";

/** Shows the buttons while `offered`. An open findings dialog stays when they disappear. */
export function ReviewButtons({ task, offered }: { task: Task; offered: boolean }) {
  const t = useText();
  const [writing, setWriting] = useState(false);
  usePinWhile(writing);
  return (
    <>
      {offered && task.status === "in_review" && (
        <>
          <ActionButton
            variant="primary"
            icon={Check}
            action={() => submitReview(task.id, { verdict: "approve" })}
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
