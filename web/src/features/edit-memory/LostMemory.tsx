/** Offers back the memory that has vanished from a project's folder. */
import type { MemoryLoss } from "@/api";
import { discardLostMemory, restoreMemory } from "@/entities/memory/actions";
import { ActionButton } from "@/ui/ActionButton";
import { Callout } from "@/ui/Callout";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { TextWithCode } from "@/ui/TextWithCode";
import { useText } from "./strings";

export function LostMemory({ projectId, loss }: { projectId: string; loss: MemoryLoss }) {
  const t = useText();
  return (
    <Callout title={t("lost")}>
      <p className="text-sm text-soft">
        <TextWithCode text={t("lostHint", loss)} />
      </p>
      <div className="flex flex-wrap gap-2">
        <ActionButton variant="primary" action={() => restoreMemory(projectId)}>
          {t("putBack")}
        </ActionButton>
        <ConfirmButton
          variant="quiet"
          question={t("discardLostQuestion")}
          consequence={t("discardLostConsequence")}
          action={() => discardLostMemory(projectId)}
        >
          {t("discardLost")}
        </ConfirmButton>
      </div>
    </Callout>
  );
}
