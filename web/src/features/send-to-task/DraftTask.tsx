/** The composer's chips for the task that a draft goes to, and the entry that it refers to. */
import { X } from "lucide-react";
import type { Draft } from "@/entities/drafts/draft";
import { TaskLinkById } from "@/entities/tasks/chips";
import ReferredMessage from "@/entities/tasks/ReferredMessage";
import { IconButton } from "@/ui/Button";
import { useText } from "./strings";

const CHIP = "mb-1.5 flex w-fit max-w-full items-center gap-2 rounded-md bg-selected ps-2 text-sm";

interface Props {
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}

export default function DraftTask({ draft: { via, refersToId }, onChange }: Props) {
  const t = useText();
  return (
    <>
      {via && (
        <div className={CHIP}>
          <span className="shrink-0 text-soft">{t(`chip_${via.how}`)}</span>
          <TaskLinkById id={via.taskId} />
          <IconButton
            icon={X}
            label={t("sendHereOnly")}
            onClick={() => onChange({ via: undefined })}
          />
        </div>
      )}
      {refersToId && (
        <div className={CHIP}>
          <ReferredMessage messageId={refersToId} />
          <IconButton
            icon={X}
            label={t("stopReferring")}
            onClick={() => onChange({ refersToId: undefined })}
          />
        </div>
      )}
    </>
  );
}
