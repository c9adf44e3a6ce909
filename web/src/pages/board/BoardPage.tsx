/** The task board of a channel or DM. Its view and its filters are in its URL. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { ArrowLeft, Columns3, List, ListTodo, Plus, SearchX } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import type { Conversation, Task } from "@/api";
import { useConversationNames } from "@/entities/conversations/names";
import { whyReadOnly } from "@/entities/conversations/permissions";
import { useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { filterTasks, indexTasks, rollupsOf, waitsFor } from "@/entities/tasks/board";
import { linkToBoard, NOBODY, type BoardParams } from "@/entities/tasks/links";
import { MissingTask } from "@/entities/tasks/MissingTask";
import { useMemberOptions } from "@/entities/tasks/options";
import { boardQuery } from "@/entities/tasks/queries";
import { NewTaskDialog } from "@/features/create-task/NewTaskDialog";
import { ImportButton } from "@/features/import-task/ImportButton";
import { Columns } from "@/features/use-board/Columns";
import { TaskList } from "@/features/use-board/TaskList";
import { Boundary } from "@/ui/Boundary";
import { Button, ButtonLink, IconButton } from "@/ui/Button";
import { SelectField } from "@/ui/fields";
import { PageHeader } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { UrlSearchField } from "@/ui/UrlSearchField";
import { useText } from "./strings";

const ROUTE = { from: "/workspace/board/$conversationId" } as const;

export function BoardPage() {
  const { conversationId } = useParams(ROUTE);
  const home = useConversations().find(({ id }) => id === conversationId);
  return home ? <BoardOf home={home} /> : <MissingTask />;
}

function BoardOf({ home }: { home: Conversation }) {
  const t = useText();
  const names = useConversationNames(home);
  const [creating, setCreating] = useState(false);
  return (
    <div className="flex min-w-0 grow flex-col">
      <PageHeader
        title={t("tasksOf", names)}
        leading={
          <ButtonLink
            to="/c/$conversationId"
            params={{ conversationId: home.id }}
            variant="quiet"
            icon={ArrowLeft}
            aria-label={t("backTo", names)}
            className="md:-ms-2"
          />
        }
      >
        {!whyReadOnly(home) && (
          <div className="ms-auto flex gap-2">
            <ImportButton homeId={home.id} />
            <Button
              variant="primary"
              icon={Plus}
              aria-label={t("newTask")}
              onClick={() => setCreating(true)}
            >
              <span className="max-sm:hidden">{t("newTask")}</span>
            </Button>
          </div>
        )}
      </PageHeader>
      <Boundary>
        <Board home={home} />
      </Boundary>
      {creating && <NewTaskDialog source={home} onClose={() => setCreating(false)} />}
    </div>
  );
}

function Board({ home }: { home: Conversation }) {
  const t = useText();
  const params = useSearch(ROUTE);
  const board = useSuspenseQuery(boardQuery(home.id, useMe().id)).data;
  const applied = useDeferredValue(params);
  const tasks = useMemo(() => filterTasks(board, applied), [board, applied]);
  const factsOf = useMemo(() => {
    const byId = indexTasks(board);
    const rollups = rollupsOf(byId);
    return (task: Task) => ({ rollup: rollups.get(task.id), waits: waitsFor(task, byId) });
  }, [board]);
  if (board.length === 0) return <Empty icon={ListTodo} title={t("none")} text={t("noneHint")} />;
  return (
    <>
      <Filters homeId={home.id} board={board} params={params} />
      {tasks.length === 0 ? (
        <Empty icon={SearchX} title={t("noMatch")} text={t("noMatchHint")} />
      ) : params.view === "list" ? (
        <TaskList {...{ tasks, factsOf }} />
      ) : (
        <Columns {...{ tasks, board, factsOf }} writable={!whyReadOnly(home)} />
      )}
    </>
  );
}

function Filters({
  homeId,
  board,
  params,
}: {
  homeId: string;
  board: Task[];
  params: BoardParams;
}) {
  const t = useText();
  const navigate = useNavigate();
  const assignees = useMemberOptions([params.assignee, ...board.map((task) => task.assignee_id)]);
  const change = (to: BoardParams) =>
    void navigate({ ...linkToBoard(homeId), search: { ...params, ...to }, replace: true });
  return (
    <div className="flex flex-wrap items-center gap-2 p-2 md:px-5 md:py-3">
      <div className="flex max-sm:w-full sm:w-64">
        <UrlSearchField label={t("find")} words={params.q} onChange={(q) => change({ q })} />
      </div>
      <div className="min-w-0 max-sm:flex-1 sm:w-44">
        <SelectField
          hideLabel
          label={t("assignee")}
          options={[["", t("anyone")], [NOBODY, t("nobody")], ...assignees]}
          value={params.assignee ?? ""}
          onChange={({ target }) => change({ assignee: target.value || undefined })}
        />
      </div>
      <div className="ms-auto flex gap-0.5">
        {([undefined, "list"] as const).map((view) => (
          <IconButton
            key={view ?? "columns"}
            icon={view ? List : Columns3}
            label={t(view ?? "columns")}
            aria-pressed={params.view === view}
            className="aria-pressed:bg-selected aria-pressed:text-ink"
            onClick={() => change({ view })}
          />
        ))}
      </div>
    </div>
  );
}
