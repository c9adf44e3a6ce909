/** A task's page: its brief, its state and its history, above the composer of its discussion. */
import { useQuery } from "@tanstack/react-query";
import { Outlet, useParams, useSearch } from "@tanstack/react-router";
import { Suspense, useImperativeHandle, useState, type Ref } from "react";
import { conversationQuery, useConversations } from "@/entities/conversations/queries";
import { useMe } from "@/entities/members/queries";
import { MissingTask } from "@/entities/tasks/MissingTask";
import { taskQuery } from "@/entities/tasks/queries";
import { Brief } from "@/features/edit-task/Brief";
import { Properties } from "@/features/edit-task/Properties";
import { Preview } from "@/features/preview-work/Preview";
import type { MessageListHandle } from "@/features/read-messages/MessageList";
import { History, type Filter } from "@/features/read-task-history/History";
import { UnsentMessages } from "@/features/send-message/UnsentMessages";
import { ConversationFrame } from "@/pages/conversation/ConversationBody";
import { MessageRow } from "@/pages/message/MessageRow";
import { Scroller } from "@/ui/Scroller";
import { Loading } from "@/ui/states";
import { useViewState } from "@/ui/useViewState";
import { Attention } from "./Attention";
import { Branches } from "./Branches";
import { Progress } from "./Progress";
import { useText } from "./strings";
import { TaskHeader, type OpenTask } from "./TaskHeader";
import { useFollowEnd } from "./useFollowEnd";
import { WorkingContext } from "./WorkingContext";

export function TaskPage() {
  const t = useText();
  const me = useMe();
  const { taskId } = useParams({ from: "/workspace/t/$taskId" });
  const ofTask = useQuery(taskQuery(taskId, me.id));
  const ofDiscussion = useQuery(conversationQuery(taskId, me.id));
  const [task, discussion] = [ofTask.data, ofDiscussion.data];
  const home = useConversations().find(({ id }) => id === task?.home_id);
  if (!task || !discussion) {
    const failed = [ofTask, ofDiscussion].find(({ error }) => error);
    return failed ? <MissingTask error={failed.error} retry={failed.refetch} /> : <Loading />;
  }
  if (!home) return <MissingTask />;
  const open = { task, discussion, home };
  return (
    <>
      <section
        aria-label={t("task")}
        className="@container flex min-w-0 flex-1 flex-col max-lg:has-[~aside]:invisible"
      >
        <TaskHeader {...open} />
        <div className="flex min-h-0 grow flex-col @3xl:me-76">
          <ConversationFrame conversation={discussion} home={home} prompt={t("write")}>
            {(ref) => <TaskContent ref={ref} {...open} />}
          </ConversationFrame>
        </div>
      </section>
      <Suspense>
        <Outlet />
      </Suspense>
    </>
  );
}

function TaskContent({ task, discussion, ref }: OpenTask & { ref: Ref<MessageListHandle> }) {
  const t = useText();
  const { view, content, showEnd } = useFollowEnd();
  const [filter = {}, setFilter] = useViewState<Filter>(`filter.${task.id}`);
  // A link to an entry lifts the filters, which could hide it.
  const { entry } = useSearch({ from: "/workspace/t/$taskId" });
  const [linked, setLinked] = useState(entry);
  if (entry !== linked) {
    setLinked(entry);
    if (entry) setFilter({});
  }
  useImperativeHandle(ref, () => ({
    showLatest() {
      setFilter({});
      showEnd();
    },
    editLast: () => undefined,
  }));
  return (
    <Scroller
      ref={view}
      name={task.id}
      className="mb-2 min-h-0 grow overflow-x-hidden overflow-y-auto border-b"
    >
      <div ref={content} className="mx-auto max-w-4xl">
        <div className="relative flex flex-col gap-4 px-4 pt-5 md:px-5">
          <Brief task={task} />
          <Attention task={task} />
          <Branches task={task} />
          <Preview kind="task" id={task.id} />
        </div>
        {/* With room for it, this leaves the scrolling column and stands beside it. */}
        <section
          aria-label={t("details")}
          className="relative flex flex-col gap-3 p-4 md:px-5 @3xl:absolute @3xl:inset-y-0 @3xl:start-full @3xl:w-76 @3xl:overflow-y-auto @3xl:border-s"
        >
          <Properties task={task} />
          <WorkingContext task={task} />
        </section>
        <div className="relative flex flex-col gap-4 p-4 md:px-5">
          <Progress task={task} discussion={discussion} />
        </div>
        <History
          {...{ task, discussion, filter }}
          onFilter={setFilter}
          Row={MessageRow}
          Unsent={UnsentMessages}
        />
      </div>
    </Scroller>
  );
}
