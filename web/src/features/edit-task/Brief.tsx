/**
 * Shows and edits a task's title and description. If someone else saves first, what was typed is
 * kept.
 */
import { Pencil } from "lucide-react";
import { useState } from "react";
import type { TaskDetail } from "@/api";
import { useInteraction } from "@/entities/messages/interaction";
import { OutsiderMark } from "@/entities/messages/Outsider";
import { changeTask } from "@/entities/tasks/actions";
import { TaskLinkById } from "@/entities/tasks/chips";
import { IconButton } from "@/ui/Button";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { AreaField, AS_TYPED, TextField } from "@/ui/fields";
import { Markdown } from "@/ui/markdown/Markdown";
import { useText } from "./strings";

export function Brief({ task }: { task: TaskDetail }) {
  const t = useText();
  const { writable } = useInteraction();
  const [editing, setEditing] = useState<boolean>();
  if (editing) return <BriefEditor task={task} onClose={() => setEditing(false)} />;
  return (
    <div className="flex flex-col gap-2">
      {task.parent_id && <TaskLinkById id={task.parent_id} />}
      <div className="flex items-start gap-2">
        <h2 className="min-w-0 grow text-xl font-semibold wrap-anywhere">{task.title}</h2>
        {writable && (
          <IconButton
            icon={Pencil}
            label={t("edit")}
            className="-my-0.5 pointer-coarse:-my-2"
            autoFocus={editing === false}
            onClick={() => setEditing(true)}
          />
        )}
      </div>
      {task.outsider && (
        <p className="flex flex-wrap items-baseline gap-x-2 text-sm">
          <span className="font-medium wrap-anywhere">{task.outsider.name}</span>
          <OutsiderMark outsider={task.outsider} />
        </p>
      )}
      {task.description ? (
        <Markdown text={task.description} />
      ) : (
        <p className="text-faint">{t("noDescription")}</p>
      )}
    </div>
  );
}

function BriefEditor({ task, onClose }: { task: TaskDetail; onClose: () => void }) {
  const t = useText();
  const saved = { title: task.title, description: task.description, urls: task.urls.join("\n") };
  const edit = useEdit(saved);
  const withList = (values: Partial<typeof saved>) => ({
    ...values,
    urls: values.urls?.split(/\s+/).filter(Boolean),
  });
  const save: Save<typeof saved> = (changes, expected) =>
    changeTask(task.id, { ...withList(changes), expected: withList(expected) });
  return (
    <EditForm
      edit={edit}
      save={save}
      descriptions={{
        title: [t("title"), saved.title],
        description: [t("description"), saved.description],
        urls: [t("urls"), saved.urls],
      }}
      theirsTitle={t("theirs")}
      submit={t("save")}
      onDone={onClose}
      onCancel={onClose}
    >
      <TextField {...edit.text("title")} label={t("title")} required maxLength={200} autoFocus />
      <AreaField {...edit.text("description")} label={t("description")} rows={8} />
      <AreaField
        {...edit.text("urls")}
        {...AS_TYPED}
        label={t("urls")}
        hint={t("urlsHint")}
        rows={2}
      />
    </EditForm>
  );
}
