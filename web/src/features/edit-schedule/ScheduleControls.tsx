/** The buttons that run, edit, pause or cancel a scheduled task. */
import { Pause, Pencil, Play, Zap } from "lucide-react";
import { useState } from "react";
import type { Schedule } from "@/api";
import { cancelSchedule, changeSchedule, fireSchedule } from "@/entities/schedules/actions";
import { hasEnded } from "@/entities/schedules/reducers";
import { useMayManage } from "@/entities/schedules/useMayManage";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { EditScheduleDialog } from "./ScheduleDialogs";
import { useText } from "./strings";

export function ScheduleControls({ schedule }: { schedule: Schedule }) {
  const t = useText();
  const [editing, setEditing] = useState(false);
  const { id, state } = schedule;
  const active = state === "active";
  if (!useMayManage(schedule)) return null;
  return (
    <div className="flex flex-wrap gap-2">
      <ActionButton icon={Zap} action={() => fireSchedule(id)}>
        {t("runNow")}
      </ActionButton>
      <Button icon={Pencil} onClick={() => setEditing(true)}>
        {t("edit")}
      </Button>
      {!hasEnded(schedule) && (
        <>
          <ActionButton
            icon={active ? Pause : Play}
            action={() => changeSchedule(id, { paused: active })}
          >
            {t(active ? "pause" : "resume")}
          </ActionButton>
          <ConfirmButton
            variant="quiet"
            question={t("cancelQuestion")}
            consequence={t("cancelConsequence")}
            dismiss={t("keep")}
            action={() => cancelSchedule(schedule)}
          >
            {t("cancel")}
          </ConfirmButton>
        </>
      )}
      {editing && <EditScheduleDialog schedule={schedule} onClose={() => setEditing(false)} />}
    </div>
  );
}
