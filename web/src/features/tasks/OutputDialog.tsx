/** Notifications & output: what a task tells its source, whom it wakes, and who watches it. */
import type { DiscussionWakes, NotificationLevel, TaskDetail } from "@/api";
import { answersTo, useAgentsIn } from "@/features/agents/queries";
import { useMe } from "@/features/members/queries";
import { CheckField, SelectField } from "@/ui/fields";
import type { Fields } from "@/ui/Form";
import { useState, type ReactNode } from "react";
import { FormDialog } from "@/ui/FormDialog";
import { changeOutput, setNotifications, setWatching } from "./actions";
import type { TaskDialogProps } from "./dialogs";
import { useOptions } from "./options";
import { useAnnouncementText, useLevelText, useText, useWakesText } from "./strings";

export function OutputDialog({
  writable,
  onClose,
  ...props
}: TaskDialogProps<TaskDetail> & { writable: boolean }) {
  const t = useText();
  const me = useMe();
  // As it was at the opening, so that saving sends only what this person has changed.
  const [task] = useState(props.task);
  const { output, watcher_ids } = task;
  const kinds = useOptions(useAnnouncementText);
  const wakes = useOptions(useWakesText);
  const agents = useAgentsIn(task.home_id).filter(
    (agent) => writable && answersTo(agent, me.id) && agent.id !== task.assignee_id,
  );

  async function save(field: Fields) {
    const level = field("level") as NotificationLevel;
    if (level !== task.notifications) await setNotifications(task.id, level);
    for (const { id } of [me, ...agents]) {
      const on = field(id) !== "";
      if (on !== watcher_ids.includes(id)) await setWatching(task.id, id, on);
    }
    const chosen = {
      announcements: kinds.flatMap(([kind]) => (field(kind) ? kind : [])),
      replies_in_source: field("replies") !== "",
      discussion_wakes: field("wakes") as DiscussionWakes,
    };
    if (writable && JSON.stringify(chosen) !== JSON.stringify(output))
      await changeOutput(task.id, chosen);
  }

  return (
    <FormDialog title={t("output")} submit={t("save")} action={save} onClose={onClose}>
      <SelectField
        name="level"
        label={t("ownLevel")}
        hint={t("ownLevelHint")}
        options={useOptions(useLevelText)}
        defaultValue={task.notifications}
      />
      <CheckField name={me.id} label={t("watch")} defaultChecked={watcher_ids.includes(me.id)} />
      <fieldset disabled={!writable} className="flex min-w-0 flex-col gap-4 border-t pt-4">
        <Choices legend={t("mayAnnounce")}>
          {kinds.map(([kind, label]) => (
            <CheckField
              key={kind}
              name={kind}
              label={label}
              defaultChecked={output.announcements.includes(kind)}
            />
          ))}
        </Choices>
        <CheckField
          name="replies"
          label={t("repliesInSource")}
          hint={t("repliesInSourceHint")}
          defaultChecked={output.replies_in_source}
        />
        <SelectField
          name="wakes"
          label={t("discussionWakes")}
          hint={t("discussionWakesHint")}
          options={wakes}
          defaultValue={output.discussion_wakes}
        />
        {agents.length > 0 && (
          <Choices legend={t("agentWatchers")}>
            {agents.map(({ id, handle }) => (
              <CheckField
                key={id}
                name={id}
                label={`@${handle}`}
                defaultChecked={watcher_ids.includes(id)}
              />
            ))}
          </Choices>
        )}
      </fieldset>
    </FormDialog>
  );
}

function Choices({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="grid min-w-0 grid-cols-2 gap-x-3 wrap-anywhere">
      <legend className="mb-2 text-sm font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}
