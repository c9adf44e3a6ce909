/**
 * The fields for a task's status, priority, assignee and workdir, and the tasks that it waits for.
 */
import { useMutation } from "@tanstack/react-query";
import { Hand, Plus, X } from "lucide-react";
import { useState, type KeyboardEvent } from "react";
import type { Priority, Status, TaskChange, TaskDetail } from "@/api";
import { useInteraction } from "@/entities/messages/interaction";
import { changeTask, claimTask } from "@/entities/tasks/actions";
import { asksFirst, isClosed, openBelow } from "@/entities/tasks/board";
import { TaskLink } from "@/entities/tasks/chips";
import { useBoardMemberOptions } from "@/entities/tasks/options";
import { asProvider, ProviderField } from "@/entities/tasks/ProviderField";
import { useBoard } from "@/entities/tasks/queries";
import { usePriorityText, useStatusText } from "@/entities/tasks/strings";
import { TaskPicker } from "@/entities/tasks/TaskPicker";
import { useErrorText } from "@/i18n/errors";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { keysOf, pick } from "@/ui/edit/pending";
import { SelectField } from "@/ui/fields";
import { Note } from "@/ui/Note";
import { useOptions } from "@/ui/useOptions";
import { Budget } from "./Budget";
import { ModelChoice } from "./ModelChoice";
import { StatusDialog } from "./StatusDialog";
import { useText } from "./strings";

type FieldChange = Pick<TaskChange, "status" | "priority" | "assignee_id" | "provider">;

export function Properties({ task }: { task: TaskDetail }) {
  const t = useText();
  const describeError = useErrorText();
  const { writable } = useInteraction();
  const [asked, setAsked] = useState<Status>();
  const open = openBelow(task.descendants, task.id);
  const { mutate, isPending, variables, error } = useMutation({
    scope: { id: task.id },
    mutationFn: (change: FieldChange & Pick<TaskChange, "expected">) => changeTask(task.id, change),
  });
  const shown = { ...task, ...(isPending && variables) };
  const choose = (choice: FieldChange) =>
    mutate({ ...choice, expected: pick(shown, keysOf(choice)) });
  const chooseStatus = (status: Status) =>
    asksFirst(status, open) ? setAsked(status) : choose({ status });
  return (
    <fieldset
      disabled={!writable}
      onKeyDown={openBeforeChoosing}
      className="flex min-w-0 flex-col gap-3"
    >
      <div className="grid grid-cols-[3fr_2fr] gap-2">
        <SelectField
          label={t("status")}
          options={useOptions(useStatusText)}
          value={asked ?? shown.status ?? ""}
          onChange={({ target }) => chooseStatus(target.value as Status)}
        />
        <SelectField
          label={t("priority")}
          options={useOptions(usePriorityText)}
          value={shown.priority ?? ""}
          onChange={({ target }) => choose({ priority: target.value as Priority })}
        />
      </div>
      <div className="flex items-end gap-2 *:first:grow">
        <SelectField
          label={t("assignee")}
          options={[["", t("nobody")], ...useBoardMemberOptions(task.home_id, task.assignee_id)]}
          value={shown.assignee_id ?? ""}
          onChange={({ target }) => choose({ assignee_id: target.value || null })}
        />
        {!task.assignee_id && !isClosed(task) && (
          <ActionButton icon={Hand} className="h-9" action={() => claimTask(task.id)}>
            {t("claim")}
          </ActionButton>
        )}
      </div>
      <ProviderField
        value={shown.provider ?? ""}
        onChange={({ target }) => choose({ provider: asProvider(target.value) })}
      />
      {error && <Note tone="bad" text={describeError(error)} />}
      <div>
        <ModelChoice task={task} />
        <Budget task={task} />
        <Dependencies task={task} />
      </div>
      {asked && (
        <StatusDialog task={task} status={asked} open={open} onClose={() => setAsked(undefined)} />
      )}
    </fieldset>
  );
}

/**
 * Opens a select field when a key would change it unopened. Otherwise each key press would be
 * saved, and could wake or stop an agent.
 */
function openBeforeChoosing(event: KeyboardEvent): void {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  const chooses = /^(Arrow\w+|Page\w+|Home|End|\S)$/.test(key) && !(altKey || ctrlKey || metaKey);
  if (!chooses || !(target instanceof HTMLSelectElement) || !("showPicker" in target)) return;
  event.preventDefault();
  target.showPicker();
}

function Dependencies({ task }: { task: TaskDetail }) {
  const t = useText();
  const [picking, setPicking] = useState(false);
  const { id, home_id, blocked_by } = task;
  const waitFor = (ids: string[]) => changeTask(id, { blocked_by: ids, expected: { blocked_by } });
  const awaited = useBoard(home_id)?.filter((other) => blocked_by.includes(other.id)) ?? [];
  return (
    <div>
      {awaited.length > 0 && <h3 className="text-sm font-medium">{t("waitsFor")}</h3>}
      {awaited.toReversed().map((other) => (
        <div key={other.id} className="flex items-center gap-1">
          <TaskLink task={other} className="grow" />
          <ActionButton
            variant="quiet"
            icon={X}
            aria-label={t("removeDependency", other)}
            action={() => waitFor(blocked_by.filter((each) => each !== other.id))}
          />
        </div>
      ))}
      <Button variant="quiet" icon={Plus} className="-ms-3" onClick={() => setPicking(true)}>
        {t("addDependency")}
      </Button>
      {picking && (
        <TaskPicker
          title={t("addDependency")}
          homeId={home_id}
          exceptIds={[id, ...blocked_by]}
          onPick={(other) => waitFor([...blocked_by, other.id])}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}
