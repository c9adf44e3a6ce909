/** A board as a list, grouped by status. */
import type { Status } from "@/api";
import { columnOf, STATUSES } from "@/entities/tasks/board";
import { useStatusText } from "@/entities/tasks/strings";
import { TaskRow } from "@/entities/tasks/TaskCard";
import { Rows } from "@/ui/Page";
import { Scroller } from "@/ui/Scroller";
import { ShowMore } from "@/ui/ShowMore";
import { usePages } from "@/ui/usePages";
import { ColumnHeading, TASKS_PER_PAGE, type ViewProps } from "./Columns";

export function TaskList({ tasks, factsOf }: ViewProps) {
  return (
    <Scroller
      name="list"
      className="relative flex grow flex-col gap-3 overflow-y-auto px-2 pb-6 md:px-5"
    >
      {STATUSES.map((status) => (
        <Group key={status} status={status} tasks={columnOf(tasks, status)} factsOf={factsOf} />
      ))}
    </Scroller>
  );
}

function Group({ status, tasks, factsOf }: ViewProps & { status: Status }) {
  const name = useStatusText()(status);
  const pages = usePages(status);
  const shown = tasks.slice(0, pages.count * TASKS_PER_PAGE);
  if (tasks.length === 0) return null;
  return (
    <section aria-label={name} className="flex flex-col gap-1">
      <ColumnHeading status={status} count={tasks.length} />
      <Rows>
        {shown.map((task) => (
          <TaskRow key={task.id} task={task} {...factsOf(task)} />
        ))}
      </Rows>
      {shown.length < tasks.length && <ShowMore pages={pages} />}
    </section>
  );
}
