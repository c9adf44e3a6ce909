/** A button that carries on a run that ran out of time, for its owner and whoever asked. */
import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { looksAfter, useAgents } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { continueRun } from "@/entities/runs/actions";
import { runQuery } from "@/entities/runs/queries";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";

export default function ContinueRun({ runId }: { runId: string }) {
  const t = useText();
  const me = useMe();
  const run = useQuery(runQuery(runId)).data;
  const agent = useAgents().find(({ id }) => id === run?.agent_id);
  if (!run?.continuable) return null;
  if (run.originator_id !== me.id && !looksAfter(agent, run, me.id)) return null;
  return (
    <ActionButton icon={Play} action={() => continueRun(runId)}>
      {t("continue")}
    </ActionButton>
  );
}
