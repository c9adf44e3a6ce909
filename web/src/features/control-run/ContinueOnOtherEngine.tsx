/** Buttons that continue a run on another engine, while it waits for its quota. */
import type { Run } from "@/api";
import { useAgent } from "@/entities/agents/queries";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { useMachines } from "@/entities/machines/queries";
import { continueRun } from "@/entities/runs/actions";
import { useLiveRuns } from "@/entities/runs/queries";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { useText } from "./strings";

export default function ContinueOnOtherEngine({ runId }: { runId: string }) {
  const run = useLiveRuns().find(({ id }) => id === runId);
  return run?.state === "waiting_for_quota" && <OtherEngines run={run} />;
}

function OtherEngines({ run }: { run: Run }) {
  const t = useText();
  const agent = useAgent(run.agent_id);
  // A person's machines are their own, so only the owner finds one.
  const found = useMachines().find(({ id }) => id === agent?.machine_id)?.engines ?? [];
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {found
        .filter(({ engine, logged_in }) => engine !== agent?.engine && logged_in !== false)
        .map(({ engine }) => (
          <ConfirmButton
            key={engine}
            question={t("continueQuestion", { engine: ENGINE_NAMES[engine] })}
            consequence={t("continueConsequence")}
            action={() => continueRun(run.id, engine)}
          >
            {t("continueOn", { engine: ENGINE_NAMES[engine] })}
          </ConfirmButton>
        ))}
    </div>
  );
}
