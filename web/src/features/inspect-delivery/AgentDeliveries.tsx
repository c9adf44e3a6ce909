/** Lists, for each agent, whether a message wakes it, why, and its current state. */
import { Link } from "@tanstack/react-router";
import type { AgentDelivery, Message, Outcome, Run } from "@/api";
import { AgentStatus, MachineStatus } from "@/entities/agents/AgentStatus";
import { useAgent } from "@/entities/agents/queries";
import { Avatar } from "@/entities/members/Avatar";
import { useMembers } from "@/entities/members/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { linkToRun } from "@/entities/runs/links";
import { GuestBadge, RunPhase } from "@/entities/runs/RunStatus";
import { RunByHand } from "@/features/release-wake/RunByHand";
import { Badge } from "@/ui/badges";
import { Rows } from "@/ui/Page";
import { TextWithCode } from "@/ui/TextWithCode";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";

const TONES: Record<Outcome, Tone> = { targeted: "good", excluded: "neutral", blocked: "warn" };

/** Shows the list. `message` is the sent message, and is absent in a preview. */
export function AgentDeliveries(props: { agents: AgentDelivery[]; message?: Message }) {
  return (
    <Rows>
      {props.agents.map((delivery) => (
        <AgentRow key={delivery.agent_id} delivery={delivery} message={props.message} />
      ))}
    </Rows>
  );
}

function AgentRow({ delivery, message }: { delivery: AgentDelivery; message?: Message }) {
  const t = useText();
  const { agent_id, handle, outcome, explanation, run, while_running } = delivery;
  // Its state and its machine's come from signals, so they stay current while this is open.
  const agent = useAgent(agent_id);
  return (
    <li aria-label={`@${handle}`} className="flex gap-3 px-3.5 py-3">
      <Avatar member={useMembers().get(agent_id)} />
      <div className="flex min-w-0 grow flex-col items-start gap-1 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          @{handle}
          <Badge tone={TONES[outcome]}>{t(outcome)}</Badge>
          {outcome === "targeted" && (
            <span className="text-xs font-normal text-faint">
              {t(while_running ? "findsRunning" : "starts")}
            </span>
          )}
        </p>
        <p className="text-sm text-soft">
          <TextWithCode text={explanation} />
        </p>
        <div className="flex max-w-full flex-wrap items-center gap-x-3 text-xs text-faint">
          {t(delivery.in_conversation ? "member" : "notMember")}
          {agent && <AgentStatus agent={agent} />}
          {agent && <MachineStatus agent={agent} />}
        </div>
        {run && <RunLine run={run} />}
        {message && delivery.can_run_by_hand && (
          <RunByHand messageId={message.id} verdict={delivery} className="mt-1" />
        )}
      </div>
    </li>
  );
}

function RunLine({ run }: { run: Run }) {
  const t = useText();
  const { setInteraction } = useInteraction();
  return (
    <div className="flex flex-wrap items-center gap-x-3">
      <Link
        {...linkToRun(run.home_id, run.id)}
        className="aside-link"
        onClick={() => setInteraction({ dialog: undefined })}
      >
        {t("viewRun")}
      </Link>
      <RunPhase run={run} />
      <GuestBadge run={run} />
    </div>
  );
}
