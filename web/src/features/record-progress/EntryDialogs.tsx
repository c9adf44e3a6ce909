/** The dialogs that add a checkpoint, an artifact or an announcement to a task. */
import { useState } from "react";
import type { AnnouncementKind, ArtifactKind } from "@/api";
import { uploadFile, useSizeCheck } from "@/entities/files/upload";
import { addArtifact, addCheckpoint, announce } from "@/entities/tasks/actions";
import type { TaskDialogProps } from "@/entities/tasks/dialogs";
import { useAnnouncementText, useArtifactText } from "@/entities/tasks/strings";
import { AreaField, FileField, SelectField, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { useOptions } from "@/ui/useOptions";
import { useText } from "./strings";

export function CheckpointDialog({ task, onClose }: TaskDialogProps) {
  const t = useText();
  const add = (field: FieldReader) =>
    addCheckpoint(task.id, {
      text: field("text"),
      focus: field("focus"),
      next_step: field("next"),
    });
  return (
    <FormDialog title={t("addCheckpoint")} submit={t("add")} action={add} onClose={onClose}>
      <AreaField name="text" label={t("progress")} required />
      <TextField name="focus" label={t("focus")} maxLength={500} />
      <TextField name="next" label={t("nextStep")} maxLength={500} />
    </FormDialog>
  );
}

export function ArtifactDialog({ task, onClose }: TaskDialogProps) {
  const t = useText();
  const [file, setFile] = useState<File>();
  const [tooLarge, setTooLarge] = useState<string>();
  const checkSize = useSizeCheck();
  function choose(input: HTMLInputElement) {
    const problem = input.files?.[0] && checkSize(input.files[0]);
    // It is dropped, so that a URL can be given instead.
    if (problem) input.value = "";
    setTooLarge(problem);
    setFile(input.files?.[0]);
  }
  const add = async (field: FieldReader) =>
    addArtifact(task.id, {
      kind: field("kind") as ArtifactKind,
      title: field("title"),
      url: field("url") || null,
      file_id: file && (await uploadFile(file)).id,
    });
  return (
    <FormDialog title={t("addArtifact")} submit={t("add")} action={add} onClose={onClose}>
      <SelectField name="kind" label={t("kind")} options={useOptions(useArtifactText)} />
      <TextField name="title" label={t("title")} required maxLength={200} />
      <TextField name="url" type="url" label={t("url")} hint={t("artifactHint")} />
      <FileField label={t("file")} onChange={({ target }) => choose(target)} />
      {tooLarge && <Note tone="bad" text={tooLarge} />}
    </FormDialog>
  );
}

export function AnnounceDialog({ task, onClose }: TaskDialogProps) {
  const t = useText();
  const post = (field: FieldReader) =>
    announce(task.id, { kind: field("kind") as AnnouncementKind, text: field("text") });
  return (
    <FormDialog title={t("announce")} action={post} onClose={onClose}>
      <SelectField name="kind" label={t("kind")} options={useOptions(useAnnouncementText)} />
      <AreaField name="text" label={t("text")} hint={t("announceHint")} required />
    </FormDialog>
  );
}
