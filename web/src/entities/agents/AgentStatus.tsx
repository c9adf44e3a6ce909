/** Two chips: what an agent is doing, and whether its machine is online. */
import clsx from "clsx";
import { Laptop, Unplug } from "lucide-react";
import type { Agent, AgentState } from "@/api";
import { Status } from "@/ui/badges";
import type { Tone } from "@/ui/tones";
import { useText } from "./strings";

const TONES: Record<AgentState, Tone> = {
  idle: "neutral",
  queued: "neutral",
  working: "accent",
  waiting: "warn",
  paused: "warn",
  stopped: "neutral",
};

export function AgentStatus({ agent }: { agent: Agent }) {
  const t = useText();
  return <Status tone={TONES[agent.state]}>{t(agent.state)}</Status>;
}

export function MachineStatus({ agent: { machine_online, machine_name } }: { agent: Agent }) {
  const t = useText();
  const Icon = machine_online ? Laptop : Unplug;
  const text = t(machine_online ? "machineOnline" : "machineOffline", { machine: machine_name });
  return (
    <span
      title={text}
      className={clsx(
        "flex min-w-0 items-center gap-1 text-xs",
        machine_online ? "text-faint" : "text-warn",
      )}
    >
      <Icon className="size-3" />
      <span className="truncate">{text}</span>
    </span>
  );
}
