/**
 * Shows the history of a task and its subtasks: discussion, checkpoints, artifacts, reviews,
 * activity.
 */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { useEffect, useRef } from "react";
import type { Conversation, HistoryKind, Message, TaskDetail } from "@/api";
import { useMarkRead } from "@/entities/conversations/useMarkRead";
import { sharesHeading } from "@/entities/messages/grouping";
import type { MessageSlots } from "@/entities/messages/slots";
import { TaskLink } from "@/entities/tasks/chips";
import { useBoardMemberOptions } from "@/entities/tasks/options";
import { historyQuery } from "@/entities/tasks/queries";
import { Button } from "@/ui/Button";
import { SelectField } from "@/ui/fields";
import { Failed, Loading } from "@/ui/states";
import { useOptions } from "@/ui/useOptions";
import { useViewState } from "@/ui/useViewState";
import { Activity, isActivity } from "./Activity";
import { useHistoryText, useText } from "./strings";

export interface Filter {
  kind?: HistoryKind;
  authorId?: string;
  subtaskId?: string;
}

/** How many pages are loaded at most, in search of the entry that the URL points at. */
const MAX_PAGES_SEARCHED = 16;

interface Props {
  task: TaskDetail;
  filter: Filter;
  onFilter: (filter: Filter) => void;
}

export function History({
  task,
  discussion,
  filter,
  onFilter,
  Row,
  Unsent,
}: Props & MessageSlots & { discussion: Conversation }) {
  const t = useText();
  const linked = useSearch({ from: "/workspace/t/$taskId" }).entry;
  const [pages = 1, setPages] = useViewState<number>(`history.${task.id}`);
  const { kind, authorId, subtaskId } = filter;
  const taskIds = subtaskId ? [subtaskId] : [task, ...task.descendants].map(({ id }) => id);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    ...historyQuery(task, { taskIds, kind, authorId }, pages, subtaskId),
    placeholderData: keepPreviousData,
  });
  const items = data?.items ?? [];
  const filtered = Boolean(kind ?? authorId ?? subtaskId);
  const lacksLinked = linked && !filtered && !items.some(({ id }) => id === linked);
  if (lacksLinked && data?.has_more && !isPlaceholderData && pages < MAX_PAGES_SEARCHED)
    setPages(pages * 2);
  useMarkRead(
    discussion,
    filtered ? 0 : (items.findLast((each) => each.conversation_id === task.id)?.seq ?? 0),
  );
  return (
    <section aria-label={t("history")} className="relative flex flex-col border-t pt-4 pb-3">
      <Filters {...{ task, filter, onFilter }} />
      {data?.has_more && (
        <Button
          className="my-2 self-center"
          busy={isPlaceholderData}
          onClick={() => setPages(pages + 1)}
        >
          {t("earlier")}
        </Button>
      )}
      {error ? <Failed error={error} retry={() => void refetch()} /> : !data && <Loading />}
      {data?.items.length === 0 && <p className="px-5 py-4 text-sm text-faint">{t("noEntries")}</p>}
      <div
        role="log"
        aria-label={t("history")}
        aria-live={pages === 1 && !filtered ? "polite" : "off"}
      >
        {items.map((message, index) => (
          <HistoryRow
            key={message.id}
            {...{ task, message, Row }}
            previous={items[index - 1]}
            linked={message.id === linked}
          />
        ))}
        <Unsent conversationId={task.id} sent={items} />
      </div>
    </section>
  );
}

function Filters({ task, filter, onFilter }: Props) {
  const t = useText();
  const subtasks = task.descendants.map(
    ({ id, number, title }) => [id, `#${number} ${title}`] as const,
  );
  const field = (name: keyof Filter) => ({
    hideLabel: true,
    value: filter[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      onFilter({ ...filter, [name]: target.value || undefined }),
  });
  return (
    <div className="mb-2 flex flex-wrap items-center gap-2 px-4 text-sm md:px-5 [&>div]:w-36 max-sm:[&>div]:grow">
      <h3 className="grow text-base font-semibold max-sm:w-full">{t("history")}</h3>
      <SelectField
        label={t("show")}
        options={[["", t("everything")], ...useOptions(useHistoryText)]}
        {...field("kind")}
      />
      <SelectField
        label={t("author")}
        options={[["", t("everyone")], ...useBoardMemberOptions(task.home_id)]}
        {...field("authorId")}
      />
      {subtasks.length > 0 && (
        <SelectField
          label={t("subtask")}
          options={[["", t("allTasks")], [task.id, t("thisTask")], ...subtasks]}
          {...field("subtaskId")}
        />
      )}
    </div>
  );
}

interface HistoryRowProps extends Pick<MessageSlots, "Row"> {
  task: TaskDetail;
  message: Message;
  previous?: Message;
  linked: boolean;
}

function HistoryRow({ task, message, previous, linked, Row }: HistoryRowProps) {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (linked) row.current?.scrollIntoView({ block: "center" });
  }, [linked]);
  const subtask = task.descendants.find(({ id }) => id === message.conversation_id);
  const followsOn = previous?.conversation_id === message.conversation_id && !isActivity(previous);
  return (
    <div
      ref={row}
      aria-current={linked || undefined}
      className="aria-current:bg-accent-wash aria-current:shadow-[inset_3px_0_var(--color-accent)]"
    >
      {isActivity(message) ? (
        <Activity message={message} inSubtask={subtask !== undefined} />
      ) : (
        <>
          {subtask && !followsOn && (
            <TaskLink task={subtask} className="mt-3 -mb-2 ps-15 pe-4 text-xs! md:ps-16" />
          )}
          <Row
            message={message}
            continued={followsOn && sharesHeading(previous, message)}
            inThread
          />
        </>
      )}
    </div>
  );
}
