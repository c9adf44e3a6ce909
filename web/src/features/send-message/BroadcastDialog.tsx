/** Says whom a broadcast would wake, and asks before it is sent. */
import type { Preview } from "@/api";
import { isAddressed } from "@/entities/wakes/verdicts";
import { AgentDeliveries } from "@/features/inspect-delivery/AgentDeliveries";
import { useHintText } from "@/features/preview-wakes/strings";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";

interface Props {
  preview: Preview;
  onConfirm: () => void;
  onClose: () => void;
}

export default function BroadcastDialog({ preview, onConfirm, onClose }: Props) {
  const t = useHintText();
  const own = preview.agents.filter(isAddressed);
  const count = own.filter(({ outcome }) => outcome === "targeted").length;
  return (
    <Dialog
      title={count ? t("broadcastQuestion", { count }) : t("broadcastToNobody")}
      onClose={onClose}
    >
      <p className="text-soft">{t("broadcastMeaning")}</p>
      <AgentDeliveries agents={own} />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>{t("keepWriting")}</Button>
        <Button variant="primary" onClick={onConfirm}>
          {t("sendBroadcast")}
        </Button>
      </div>
    </Dialog>
  );
}
