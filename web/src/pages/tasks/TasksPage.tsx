/** The tasks of all boards in one list. Its search and its filters are in its URL. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ListTodo } from "lucide-react";
import { useDeferredValue } from "react";
import type { Priority } from "@/api";
import { useConversations } from "@/entities/conversations/queries";
import { useMembers } from "@/entities/members/queries";
import { STATUSES } from "@/entities/tasks/board";
import { NOBODY } from "@/entities/tasks/links";
import { usePlaceName } from "@/entities/tasks/names";
import { useMemberOptions } from "@/entities/tasks/options";
import { usePriorityText, useStatusText } from "@/entities/tasks/strings";
import { TaskRow } from "@/entities/tasks/TaskCard";
import { Boundary } from "@/ui/Boundary";
import { SelectField } from "@/ui/fields";
import { Page, Rows } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { UrlSearchField } from "@/ui/UrlSearchField";
import { usePages } from "@/ui/usePages";
import type { TasksParams } from "./params";
import { allTasksQuery } from "./queries";
import { useText } from "./strings";

const PRIORITIES: Priority[] = ["urgent", "high", "normal", "low"];
const ANY_STATUS = "any";

export function TasksPage() {
  const t = useText();
  const params = useSearch({ from: "/workspace/tasks" });
  return (
    <Page title={t("allTasks")}>
      <div className="flex flex-col gap-4">
        <Filters params={params} />
        <Boundary>
          <Tasks params={useDeferredValue(params)} />
        </Boundary>
      </div>
    </Page>
  );
}

function Filters({ params }: { params: TasksParams }) {
  const t = useText();
  const navigate = useNavigate();
  const [statusText, priorityText] = [useStatusText(), usePriorityText()];
  const placeName = usePlaceName();
  const members = useMemberOptions([...useMembers().keys()]);
  const boards = useConversations().map(({ id }) => [id, placeName(id)] as const);
  const change = (to: TasksParams) =>
    void navigate({ to: "/tasks", search: { ...params, ...to }, replace: true });
  const select = (name: keyof TasksParams & keyof typeof useText.phrases) => ({
    hideLabel: true,
    label: t(name),
    value: params[name] ?? "",
    onChange: ({ target }: { target: HTMLSelectElement }) =>
      change({ [name]: target.value || undefined }),
  });
  return (
    <div className="grid grid-cols-2 gap-2 sm:grid-cols-4">
      <div className="col-span-full flex">
        <UrlSearchField label={t("find")} words={params.q} onChange={(q) => change({ q })} />
      </div>
      <SelectField
        {...select("status")}
        options={[
          ["", t(params.q ? "anyStatus" : "unfinished")],
          ...(params.q && params.status !== ANY_STATUS
            ? []
            : [[ANY_STATUS, t("anyStatus")] as const]),
          ...STATUSES.map((status) => [status, statusText(status)] as const),
        ]}
      />
      <SelectField
        {...select("assignee")}
        options={[["", t("anyone")], [NOBODY, t("nobody")], ...members]}
      />
      <SelectField
        {...select("priority")}
        options={[
          ["", t("anyPriority")],
          ...PRIORITIES.map((priority) => [priority, priorityText(priority)] as const),
        ]}
      />
      <SelectField {...select("board")} options={[["", t("anyBoard")], ...boards]} />
    </div>
  );
}

function Tasks({ params: { q, status, assignee, priority, board } }: { params: TasksParams }) {
  const t = useText();
  const placeName = usePlaceName();
  const pages = usePages("tasks");
  const filter = {
    q,
    descriptions: true,
    status: STATUSES.filter((each) => each === status),
    unfinished: !status && !q,
    priority: PRIORITIES.filter((each) => each === priority),
    assignee_id: assignee === NOBODY ? undefined : assignee,
    unassigned: assignee === NOBODY,
    conversation_id: board,
  };
  const { items, has_more } = useSuspenseQuery(allTasksQuery(filter, pages.count)).data;
  if (items.length === 0) return <Empty icon={ListTodo} title={t("none")} text={t("noneHint")} />;
  return (
    <>
      <Rows>
        {items.map((task) => (
          <TaskRow key={task.id} task={task} waits={[]} place={placeName(task.home_id, task)} />
        ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}
