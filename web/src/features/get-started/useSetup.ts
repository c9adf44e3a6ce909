/** Works out which setup steps a person has done: a machine, an engine and an agent. */
import type { Engine, Machine } from "@/api";
import { useOwnAgents } from "@/entities/agents/queries";
import { useMachines } from "@/entities/machines/queries";

export function useSetup() {
  const machines = useMachines().filter(({ revoked }) => !revoked);
  const own = useOwnAgents();
  const machine = machines.find((each) => usableOn(each).length > 0) ?? machines[0];
  const usable = machine ? usableOn(machine) : [];
  const here = own.filter(({ machine_id }) => machine_id === machine?.id);
  const runnable = here.find(({ engine }) => usable.includes(engine));
  const agent = runnable ?? here[0] ?? own[0];
  const hasEngine = usable.length > 0;
  /** The engines to offer an agent whose own is not usable, as when only Codex is missing. */
  const alternatives = here.length > 0 && !runnable ? usable : [];
  const ready = hasEngine && agent !== undefined && alternatives.length === 0;
  return { machine, hasEngine, agent, alternatives, ready };
}

function usableOn({ engines }: Machine): Engine[] {
  return engines.filter(({ logged_in }) => logged_in !== false).map(({ engine }) => engine);
}
