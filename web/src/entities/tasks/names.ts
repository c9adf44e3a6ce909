/** Names where something lies, in a list that spans boards. */
import type { Task } from "@/api";
import { useConversationLabel } from "@/entities/conversations/names";

/** Returns a function that names a channel or DM, or a task on its board: "#general/7". */
export function usePlaceName() {
  const labelOf = useConversationLabel();
  return (homeId: string, task?: Task | null) => {
    const board = labelOf({ home_id: homeId, conversation_id: homeId });
    return task ? `${board}/${task.number}` : board;
  };
}
