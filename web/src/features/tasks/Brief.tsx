/** A task's title and description, and their editor. An edit that comes too late loses nothing. */
import { Pencil } from "lucide-react";
import { useState } from "react";
import { ApiError, type TaskDetail } from "@/api";
import { useAct } from "@/features/messages/acting";
import { Markdown } from "@/features/messages/Markdown";
import { IconButton } from "@/ui/Button";
import { AreaField, TextField } from "@/ui/fields";
import { Form, type Fields } from "@/ui/Form";
import { changeTask } from "./actions";
import { TaskLinkById } from "./marks";
import { loadTask } from "./queries";
import { useText } from "./strings";

export function Brief({ task }: { task: TaskDetail }) {
  const t = useText();
  const { writable } = useAct();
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
  const [opened] = useState(task);
  // Someone else's version, once a refusal has put it before the person's eyes.
  const [theirs, setTheirs] = useState<TaskDetail>();

  async function save(field: Fields) {
    const seen = theirs ?? opened;
    const urls = field("urls").split(/\s+/).filter(Boolean);
    // A change of status or assignee makes a new version too, but leaves this edit sound.
    const { version } = saysTheSame(task, seen) && task.version > seen.version ? task : seen;
    try {
      await changeTask(task.id, {
        version,
        title: field("title"),
        description: field("text"),
        urls,
      });
    } catch (error) {
      if (error instanceof ApiError && error.code === "stale_task")
        setTheirs(await loadTask(task.id));
      throw error;
    }
  }

  return (
    <Form submit={t(theirs ? "replace" : "save")} action={save} onDone={onClose} onCancel={onClose}>
      <TextField
        name="title"
        label={t("title")}
        defaultValue={opened.title}
        required
        maxLength={200}
        autoFocus
      />
      <AreaField name="text" label={t("description")} defaultValue={opened.description} rows={8} />
      <AreaField
        name="urls"
        label={t("urls")}
        hint={t("urlsHint")}
        defaultValue={opened.urls.join("\n")}
        rows={2}
      />
      {theirs && (
        <section aria-label={t("theirs")} className="rounded-lg border bg-sunken p-3 wrap-anywhere">
          <p className="text-xs text-faint">{t("theirs")}</p>
          <p className="font-semibold">{theirs.title}</p>
          <Markdown text={[theirs.description, ...theirs.urls].join("\n\n")} />
        </section>
      )}
    </Form>
  );
}

function saysTheSame(a: TaskDetail, b: TaskDetail): boolean {
  return (
    a.title === b.title && a.description === b.description && String(a.urls) === String(b.urls)
  );
}
