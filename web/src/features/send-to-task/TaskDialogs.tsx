/** The dialogs about tasks that a conversation opens. */
import type { Conversation, Task } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import { useDraft } from "@/entities/drafts/draft";
import type { TaskDialog } from "@/entities/messages/interaction";
import { setTarget } from "@/entities/targets/actions";
import { TaskPicker } from "@/entities/tasks/TaskPicker";
import { NewTaskDialog } from "@/features/create-task/NewTaskDialog";
import { useText } from "./strings";

interface Props {
  dialog: TaskDialog;
  conversation: Conversation;
  onClose: () => void;
}

export function TaskDialogs({ dialog, conversation, onClose }: Props) {
  const t = useText();
  const [{ askAgentIds }, change] = useDraft(conversation.id);
  const agents = useAgentsIn(conversation.home_id);
  const picker = { homeId: conversation.home_id, onClose };

  /** Directs the draft to a task. If the draft asks no agent yet, it asks the task's assignee. */
  function askIn({ id: taskId, assignee_id }: Task) {
    const assigned = agents.flatMap(({ id }) => (id === assignee_id ? id : []));
    change({
      via: { how: "ask", taskId },
      askAgentIds: askAgentIds.length ? askAgentIds : assigned,
    });
  }

  switch (dialog.kind) {
    case "newTask":
      return <NewTaskDialog source={conversation} message={dialog.message} onClose={onClose} />;
    case "askInTask":
      return <TaskPicker title={t("ask")} onPick={askIn} {...picker} />;
    case "target":
      return (
        <TaskPicker
          title={dialog.agent ? t("setTarget", dialog.agent) : t("setFocus")}
          onPick={(task) => setTarget(conversation.id, dialog.agent?.id ?? null, task.id)}
          {...picker}
        />
      );
  }
}
