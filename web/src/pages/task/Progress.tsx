/** Shows a task's latest checkpoint, its subtasks and its artifacts. */
import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Conversation, TaskDetail } from "@/api";
import { useInteraction } from "@/entities/messages/interaction";
import { indexTasks, outline, rollupsOf, STATUSES, waitsFor } from "@/entities/tasks/board";
import { StatusIcon } from "@/entities/tasks/chips";
import { Artifact, Checkpoint } from "@/entities/tasks/entries";
import { useBoard } from "@/entities/tasks/queries";
import { useStatusText } from "@/entities/tasks/strings";
import { TaskRow } from "@/entities/tasks/TaskCard";
import { NewTaskDialog } from "@/features/create-task/NewTaskDialog";
import { ArtifactDialog } from "@/features/record-progress/EntryDialogs";
import { Button } from "@/ui/Button";
import { Callout } from "@/ui/Callout";
import { Rows } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

const SUBTASKS_PER_PAGE = 20;

export function Progress({ task, discussion }: { task: TaskDetail; discussion: Conversation }) {
  const t = useText();
  const [adding, setAdding] = useState<"subtask" | "artifact">();
  const onClose = () => setAdding(undefined);
  return (
    <>
      {task.checkpoint && (
        <Callout title={t("summary")}>
          <Checkpoint message={task.checkpoint} />
        </Callout>
      )}
      <Part title={t("subtasks")} add={t("addSubtask")} onAdd={() => setAdding("subtask")}>
        {task.descendants.length > 0 && <Subtasks task={task} />}
      </Part>
      <Part title={t("artifacts")} add={t("addArtifact")} onAdd={() => setAdding("artifact")}>
        <Rows>
          {task.artifacts.map((message) => (
            <li key={message.id} className="px-3.5 py-2.5">
              <Artifact message={message} />
            </li>
          ))}
        </Rows>
      </Part>
      {adding === "subtask" && <NewTaskDialog source={discussion} onClose={onClose} />}
      {adding === "artifact" && <ArtifactDialog task={task} onClose={onClose} />}
    </>
  );
}

function Subtasks({ task }: { task: TaskDetail }) {
  const statusText = useStatusText();
  const pages = usePages(task.id);
  // A subtask can wait for any task of the board.
  const byId = indexTasks(useBoard(task.home_id) ?? task.descendants);
  const rollups = rollupsOf(indexTasks(task.descendants));
  const shown = outline(task.descendants, task.id).slice(0, pages.count * SUBTASKS_PER_PAGE);
  return (
    <>
      <p className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-soft">
        {STATUSES.filter((status) => task.rollup[status]).map((status) => (
          <span key={status} className="flex items-center gap-1.5">
            <StatusIcon status={status} />
            {statusText(status)} {task.rollup[status]}
          </span>
        ))}
      </p>
      <Rows>
        {shown.map(([each, depth]) => (
          <TaskRow
            key={each.id}
            task={each}
            depth={depth}
            rollup={rollups.get(each.id)}
            waits={waitsFor(each, byId)}
          />
        ))}
      </Rows>
      {shown.length < task.descendants.length && <ShowMore pages={pages} />}
    </>
  );
}

function Part(props: { title: string; add: string; onAdd: () => void; children: ReactNode }) {
  const { writable } = useInteraction();
  return (
    <section aria-label={props.title} className="flex flex-col gap-2">
      <div className="flex items-center justify-between">
        <h3 className="font-semibold">{props.title}</h3>
        {writable && (
          <Button variant="quiet" icon={Plus} onClick={props.onAdd}>
            {props.add}
          </Button>
        )}
      </div>
      {props.children}
    </section>
  );
}
