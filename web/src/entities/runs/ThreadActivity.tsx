/** Shows, under a thread's root, that an agent is at work inside. */
import { useLiveRuns } from "./queries";
import { RunPhase } from "./RunStatus";

export function ThreadActivity({ threadId }: { threadId: string }) {
  const run = useLiveRuns().find(({ conversation_id }) => conversation_id === threadId);
  return run && <RunPhase run={run} />;
}
