/** A dialog that holds one form, and closes when that succeeds. */
import type { ReactNode } from "react";
import type { ButtonProps } from "./Button";
import { Dialog } from "./Dialog";
import { Form, type FieldReader } from "./Form";

interface Props {
  title: string;
  /** The submit button's label. By default, the title. */
  submit?: string;
  dismiss?: string;
  variant?: ButtonProps["variant"];
  action: (field: FieldReader) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, submit = title, onClose, ...form }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form {...form} submit={submit} onDone={onClose} onCancel={onClose} />
    </Dialog>
  );
}
