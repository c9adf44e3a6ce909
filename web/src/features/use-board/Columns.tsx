/** A board as columns, between which cards are dragged. On a phone they are stacked. */
import { DndContext, DragOverlay, useDndContext, useDraggable, useDroppable } from "@dnd-kit/core";
import clsx from "clsx";
import { GripVertical } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Status, Task } from "@/api";
import { columnOf, STATUSES } from "@/entities/tasks/board";
import { StatusIcon } from "@/entities/tasks/chips";
import { useStatusText } from "@/entities/tasks/strings";
import { TaskCard, type CardProps } from "@/entities/tasks/TaskCard";
import type { Facts } from "@/entities/tasks/TaskFacts";
import { StatusDialog } from "@/features/edit-task/StatusDialog";
import { IconButton } from "@/ui/Button";
import { Scroller } from "@/ui/Scroller";
import { ShowMore } from "@/ui/ShowMore";
import { usePages } from "@/ui/usePages";
import { useDragging } from "./dragging";
import { useMoves } from "./moves";
import { useText } from "./strings";

export const TASKS_PER_PAGE = 25;

export interface ViewProps {
  tasks: Task[];
  factsOf: (task: Task) => Facts;
}

export function Columns(props: ViewProps & { board: Task[]; writable: boolean }) {
  const { tasks, board, factsOf, writable } = props;
  const t = useText();
  const { placed, asking, move } = useMoves(tasks, board);
  const [draggedId, setDraggedId] = useState<unknown>();
  const dragged = placed.find(({ id }) => id === draggedId);
  return (
    <DndContext
      {...useDragging()}
      onDragStart={({ active }) => setDraggedId(active.id)}
      onDragEnd={({ over }) => {
        if (dragged && over && over.id !== dragged.status)
          move({ task: dragged, status: over.id as Status });
      }}
    >
      <Scroller
        name="columns"
        role="group"
        aria-label={t("columns")}
        data-columns
        className="relative flex min-h-0 grow gap-2 overflow-auto px-2 pb-2 max-md:flex-col md:px-5 md:pb-4"
      >
        {STATUSES.map((status) => (
          <Column
            key={status}
            status={status}
            tasks={columnOf(placed, status)}
            alwaysShownId={draggedId}
          >
            {(task) => <Draggable key={task.id} {...{ task, factsOf, writable }} />}
          </Column>
        ))}
      </Scroller>
      <DragOverlay dropAnimation={null} className="cursor-grabbing rounded-lg shadow-float">
        {dragged && (
          <div inert>
            <DropTargetLabel />
            <TaskCard task={dragged} factsOf={factsOf} />
          </div>
        )}
      </DragOverlay>
      {asking && <StatusDialog {...asking} />}
    </DndContext>
  );
}

/**
 * Names the column that a card is dragged over. On a phone, the card and the finger cover its
 * heading.
 */
function DropTargetLabel() {
  const statusText = useStatusText();
  const status = useDndContext().over?.id as Status | undefined;
  if (!status) return null;
  return (
    <p className="absolute inset-x-0 bottom-full mx-auto mb-1.5 flex w-fit items-center gap-1.5 rounded-lg border border-accent/50 bg-accent-wash px-2.5 py-1 text-sm font-medium shadow-float md:hidden">
      <StatusIcon status={status} />
      {statusText(status)}
    </p>
  );
}

interface ColumnProps {
  status: Status;
  tasks: Task[];
  /** The card that was dragged last. It is shown even if it sorts beyond the visible pages. */
  alwaysShownId: unknown;
  children: (task: Task) => ReactNode;
}

function Column({ status, tasks, alwaysShownId, children }: ColumnProps) {
  const name = useStatusText()(status);
  const { setNodeRef, isOver } = useDroppable({ id: status });
  const pages = usePages(status);
  const shown = tasks.filter(
    ({ id }, index) => index < pages.count * TASKS_PER_PAGE || id === alwaysShownId,
  );
  return (
    <section
      ref={setNodeRef}
      aria-label={name}
      className={clsx(
        "flex shrink-0 flex-col rounded-xl border transition-colors",
        tasks.length > 0 ? "md:max-w-80 md:min-w-44 md:flex-1" : "md:min-w-28",
        isOver ? "border-accent/50 bg-accent-wash" : "border-transparent bg-sunken",
      )}
    >
      <ColumnHeading status={status} count={tasks.length} />
      <Scroller
        name={status}
        className="relative flex flex-col gap-1.5 px-1.5 pb-1.5 empty:hidden md:overflow-y-auto"
      >
        {shown.map(children)}
        {shown.length < tasks.length && <ShowMore pages={pages} />}
      </Scroller>
    </section>
  );
}

export function ColumnHeading({ status, count }: { status: Status; count: number }) {
  return (
    <h2 className="flex items-center gap-1.5 px-2.5 py-2.5 text-sm font-medium whitespace-nowrap">
      <StatusIcon status={status} />
      {useStatusText()(status)}
      <span className="font-normal text-faint tabular-nums">{count}</span>
    </h2>
  );
}

function Draggable({ task, factsOf, writable }: CardProps & { writable: boolean }) {
  const t = useText();
  const { setNodeRef, setActivatorNodeRef, listeners, attributes, isDragging } = useDraggable({
    id: task.id,
    disabled: !writable,
  });
  const handle = (
    <IconButton
      ref={setActivatorNodeRef}
      icon={GripVertical}
      label={t("move", task)}
      {...attributes}
      aria-roledescription={undefined}
      className="absolute end-0.5 top-1 cursor-grab! opacity-40 group-hover:opacity-100 focus-visible:opacity-100 pointer-coarse:top-0"
    />
  );
  return (
    <div
      ref={setNodeRef}
      {...listeners}
      className={clsx("group relative select-none", isDragging && "opacity-40")}
    >
      <TaskCard task={task} factsOf={factsOf} />
      {writable && handle}
    </div>
  );
}
