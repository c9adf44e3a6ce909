/** Shows, under a thread's root message, that an agent is working in the thread. */
import { useLiveRuns } from "./queries";
import { RunPhase } from "./RunStatus";

export function ThreadActivity({ threadId }: { threadId: string }) {
  const run = useLiveRuns().find(({ conversation_id }) => conversation_id === threadId);
  return run && <RunPhase run={run} />;
}
