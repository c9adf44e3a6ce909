/**
 * A form that edits a saved thing. It sends only what was changed, and if someone else changed the
 * same field, shows their value.
 */
import type { ReactNode } from "react";
import { isClash } from "@/api";
import { Button, type ButtonProps } from "@/ui/Button";
import { Form } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { useText } from "./strings";
import type { Edit, Save } from "./useEdit";

/** Each field's label, and its saved value in words. */
export type FieldDescriptions<Values> = Partial<
  Record<keyof Values, readonly [string, string | boolean]>
>;

interface Props<Values> {
  edit: Edit<Values>;
  save: Save<Values>;
  descriptions: FieldDescriptions<Values>;
  submit: string;
  /** The heading over the other person's values. By default, "It now says". */
  theirsTitle?: string;
  variant?: ButtonProps["variant"];
  onDone: () => void;
  onCancel?: () => void;
  children: ReactNode;
}

export function EditForm<Values>({
  edit,
  save,
  descriptions,
  theirsTitle,
  ...form
}: Props<Values>) {
  const t = useText();
  const clashing = edit.clashes.length > 0;
  const lines = edit.clashes.map((key) => descriptions[key]).filter((line) => line !== undefined);
  const title = theirsTitle ?? t("theirs");
  const inWords = (value: string | boolean) =>
    typeof value === "boolean" ? t(value ? "on" : "off") : value || t("empty");
  const notice = edit.refused && (
    <>
      <Note tone="bad" text={t(clashing ? "clash" : "overtaken")} />
      {clashing && (
        <section aria-label={title} className="rounded-lg border bg-sunken px-3 py-2 text-sm">
          <div className="flex items-center justify-between gap-2">
            <p className="font-medium">{title}</p>
            <Button onClick={edit.keepTheirs}>{t("keepTheirs")}</Button>
          </div>
          <dl tabIndex={0} className="max-h-[18dvh] overflow-y-auto wrap-anywhere">
            {lines.map(([label, value]) => (
              <div key={label} className="py-1">
                <dt className="text-xs text-faint">{label}</dt>
                <dd className="whitespace-pre-wrap">{inWords(value)}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </>
  );
  return (
    <Form
      {...form}
      submit={clashing ? t("replace") : form.submit}
      action={() => edit.submit(save)}
      notice={notice}
      isExplained={isClash}
    />
  );
}
