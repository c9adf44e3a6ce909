/**
 * A button that continues a paused chain. Only its originator sees it, and only while it is paused.
 */
import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useMe } from "@/entities/members/queries";
import { continueChain } from "@/entities/wakes/actions";
import { chainQuery } from "@/entities/wakes/queries";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";

export default function ContinueChain({ runId }: { runId: string }) {
  const t = useText();
  const me = useMe();
  const chain = useQuery(chainQuery(runId)).data;
  if (!chain?.paused || chain.originator_id !== me.id) return null;
  return (
    <ActionButton icon={Play} action={() => continueChain(runId)}>
      {t("continue")}
    </ActionButton>
  );
}
