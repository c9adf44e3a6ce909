/** The dialogs that add, correct and delete a memory entry, or show its sources. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ApiError, type MemoryEntry } from "@/api";
import { useHasTeammates } from "@/entities/members/queries";
import { addEntry, correctEntry, forgetEntry } from "@/entities/memory/actions";
import { sourcesQuery } from "@/entities/memory/queries";
import { useFormats } from "@/i18n/formats";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { useEdit } from "@/ui/edit/useEdit";
import { AreaField, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { Note } from "@/ui/Note";
import { Rows } from "@/ui/Page";
import { useText } from "./strings";

const MAX_ENTRY_LENGTH = 1000;

interface Props {
  projectId: string;
  entry: MemoryEntry;
  onClose: () => void;
}

function useNewEntryHint(): string {
  const t = useText();
  return useHasTeammates() ? `${t("staysHint")} ${t("everywhereHint")}` : t("staysHint");
}

export function NewEntryDialog({ projectId, onClose }: Omit<Props, "entry">) {
  const t = useText();
  const hint = useNewEntryHint();
  const add = (field: FieldReader) =>
    addEntry(projectId, { text: field("text"), subject: field("subject").trim() || null });
  return (
    <FormDialog title={t("addTitle")} submit={t("add")} action={add} onClose={onClose}>
      <AreaField name="text" label={t("text")} hint={hint} required maxLength={MAX_ENTRY_LENGTH} />
      <TextField name="subject" label={t("subject")} maxLength={80} />
    </FormDialog>
  );
}

/**
 * The dialog that corrects an entry. An entry's id comes from its text, so if it has changed since,
 * the dialog offers to add a new one.
 */
export function CorrectDialog({ projectId, entry, onClose }: Props) {
  const t = useText();
  const edit = useEdit(entry);
  const [gone, setGone] = useState(false);
  const isGone = (error: unknown) => error instanceof ApiError && error.code === "no_such_entry";
  const { text } = edit.values;
  const newEntryHint = useNewEntryHint();

  async function correct() {
    try {
      await edit.submit(() => correctEntry(projectId, entry.id, text));
    } catch (error) {
      setGone(isGone(error));
      throw error;
    }
  }

  return (
    <Dialog title={t("correctTitle")} onClose={onClose}>
      <Form
        submit={t(gone ? "addAnew" : "save")}
        action={(): Promise<unknown> => (gone ? addEntry(projectId, { text }) : correct())}
        notice={gone && <Note tone="bad" text={t("entryGone")} />}
        isExplained={isGone}
        onDone={onClose}
        onCancel={onClose}
      >
        <AreaField
          {...edit.text("text")}
          label={t("text")}
          hint={gone ? newEntryHint : t("staysHint")}
          required
          maxLength={MAX_ENTRY_LENGTH}
        />
      </Form>
    </Dialog>
  );
}

export function ForgetDialog({ projectId, entry, onClose }: Props) {
  const t = useText();
  return (
    <FormDialog
      title={t("forgetQuestion")}
      submit={t("forget")}
      variant="danger"
      action={() => forgetEntry(projectId, entry.id)}
      onClose={onClose}
    >
      <blockquote className="border-s-2 ps-3 wrap-anywhere">{entry.text}</blockquote>
      <p className="text-soft">{t("forgetConsequence")}</p>
    </FormDialog>
  );
}

export function SourcesDialog({ onClose, ...props }: Props) {
  const t = useText();
  return (
    <Dialog title={t("sources")} onClose={onClose}>
      <blockquote className="border-s-2 ps-3 wrap-anywhere">{props.entry.text}</blockquote>
      <Boundary>
        <Sources {...props} />
      </Boundary>
    </Dialog>
  );
}

function Sources({ projectId, entry }: Omit<Props, "onClose">) {
  const t = useText();
  const formats = useFormats();
  const records = useSuspenseQuery(sourcesQuery(projectId, entry.id)).data.filter(
    ({ text }) => text,
  );
  if (records.length === 0) return <p className="text-sm text-faint">{t("noSources")}</p>;
  return (
    <Rows>
      {records.map(({ id, author, place, at, text }) => (
        <li key={id} className="px-3.5 py-2.5 wrap-anywhere">
          <p className="text-xs text-faint">
            {[...new Set([`@${author}`, place, formats.moment(at)])].join(" · ")}
          </p>
          <p className="text-sm whitespace-pre-wrap">{text}</p>
        </li>
      ))}
    </Rows>
  );
}
