/** The buttons that steer or stop a run, for its originator and those who look after its agent. */
import { CornerLeftUp, Square } from "lucide-react";
import type { Run } from "@/api";
import { looksAfter, useAgent } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { cancelRun, steerRun } from "@/entities/runs/actions";
import { canSteer } from "@/entities/runs/phase";
import { useLiveRuns, useRunsKnown } from "@/entities/runs/queries";
import { isLive } from "@/entities/runs/reducers";
import { ActionButton } from "@/ui/ActionButton";
import { useText } from "./strings";

export function RunControls({ run }: { run: Run }) {
  const t = useText();
  const me = useMe();
  const agent = useAgent(run.agent_id);
  const live = useLiveRuns();
  const known = useRunsKnown();
  const asked = me.id === run.originator_id;
  if (!isLive(run) || !(looksAfter(agent, run, me.id) || asked)) return null;
  return (
    <>
      {canSteer(run, live) && (asked || me.id === agent?.owner_id) && (
        <ActionButton
          icon={CornerLeftUp}
          title={t("steerHint")}
          disabled={!known || !agent?.machine_online}
          action={() => steerRun(run.id)}
        >
          {t("steer")}
        </ActionButton>
      )}
      <ActionButton
        disabled={!known}
        icon={Square}
        className="[&_.lucide-square]:size-3 [&_.lucide-square]:fill-current"
        action={() => cancelRun(run.id)}
      >
        {t("stop")}
      </ActionButton>
    </>
  );
}
