/**
 * The "Notifications & output" dialog: what a task announces, whom it wakes, and who watches it.
 */
import type { ReactNode } from "react";
import type { AnnouncementKind, NotificationLevel, Output, TaskDetail } from "@/api";
import { isOpenTo, useAgentsIn } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { changeOutput, setNotifications, setWatching } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { useAnnouncementText } from "@/entities/tasks/strings";
import { useFormats } from "@/i18n/formats";
import { Dialog } from "@/ui/Dialog";
import { EditForm, type FieldDescriptions } from "@/ui/edit/EditForm";
import { keysOf, pick } from "@/ui/edit/pending";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { CheckField, SelectField } from "@/ui/fields";
import { useOptions } from "@/ui/useOptions";
import { useLevelText, useText, useWakesText } from "./strings";

type Values = Output & { level: NotificationLevel; [watcher: `watches ${string}`]: boolean };

export function OutputDialog({
  task,
  writable,
  onClose,
}: TaskDialogProps<TaskDetail> & { writable: boolean }) {
  const t = useText();
  const me = useMe();
  const kinds = useOptions(useAnnouncementText);
  const wakes = useOptions(useWakesText);
  const agents = useAgentsIn(task.home_id).filter(
    (agent) => writable && isOpenTo(agent, me.id) && agent.id !== task.assignee_id,
  );
  const watchers = [me, ...agents].map(({ id }) => id);
  const edit = useEdit<Values>({
    ...task.output,
    ...Object.fromEntries(watchers.map((id) => [`watches ${id}`, task.watcher_ids.includes(id)])),
    level: task.notifications,
  });
  const descriptions = useFieldDescriptions(task);
  const { announcements } = edit.values;
  const allow = (kind: AnnouncementKind, on: boolean) =>
    edit.set({
      announcements: kinds
        .map(([each]) => each)
        .filter((each) => (each === kind ? on : announcements.includes(each))),
    });

  const save: Save<Values> = async (changes, expected) => {
    const output = pick<Output>(changes, keysOf(task.output));
    if (keysOf(output).length > 0)
      await changeOutput(task.id, { ...output, expected: pick<Output>(expected, keysOf(output)) });
    if (changes.level)
      await setNotifications(task.id, {
        level: changes.level,
        expected: { level: expected.level },
      });
    for (const id of watchers) {
      const on = changes[`watches ${id}`];
      if (on !== undefined) await setWatching(task.id, id, on);
    }
  };

  return (
    <Dialog title={t("output")} onClose={onClose}>
      <EditForm
        {...{ edit, save, descriptions }}
        submit={t("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        <SelectField
          {...edit.text("level")}
          label={t("ownLevel")}
          hint={t("ownLevelHint")}
          options={useOptions(useLevelText)}
        />
        <CheckField {...edit.checkbox(`watches ${me.id}`)} label={t("watch")} />
        <fieldset disabled={!writable} className="flex min-w-0 flex-col gap-4 border-t pt-4">
          <Choices legend={t("mayAnnounce")}>
            {kinds.map(([kind, label]) => (
              <CheckField
                key={kind}
                label={label}
                checked={announcements.includes(kind)}
                onChange={({ target }) => allow(kind, target.checked)}
              />
            ))}
          </Choices>
          <CheckField
            {...edit.checkbox("replies_in_source")}
            label={t("repliesInSource")}
            hint={t("repliesInSourceHint")}
          />
          <SelectField
            {...edit.text("discussion_wakes")}
            label={t("discussionWakes")}
            hint={t("discussionWakesHint")}
            options={wakes}
          />
          {agents.length > 0 && (
            <Choices legend={t("agentWatchers")}>
              {agents.map(({ id, handle }) => (
                <CheckField key={id} {...edit.checkbox(`watches ${id}`)} label={`@${handle}`} />
              ))}
            </Choices>
          )}
        </fieldset>
      </EditForm>
    </Dialog>
  );
}

function useFieldDescriptions({ output, notifications }: TaskDetail): FieldDescriptions<Values> {
  const t = useText();
  const formats = useFormats();
  const kindText = useAnnouncementText();
  return {
    level: [t("ownLevel"), useLevelText()(notifications)],
    announcements: [
      t("mayAnnounce"),
      formats.list(output.announcements.map((kind) => kindText(kind))),
    ],
    replies_in_source: [t("repliesInSource"), output.replies_in_source],
    discussion_wakes: [t("discussionWakes"), useWakesText()(output.discussion_wakes)],
  };
}

function Choices({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="grid min-w-0 grid-cols-2 gap-x-3 wrap-anywhere">
      <legend className="mb-2 text-sm font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}
