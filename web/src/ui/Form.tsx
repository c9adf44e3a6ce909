/**
 * A form that makes a request. It is busy until the answer, and on a refusal says why and keeps its
 * input.
 */
import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { useCallback, useState, type MouseEvent, type ReactNode } from "react";
import { useErrorText } from "@/i18n/errors";
import { Button, type ButtonProps } from "./Button";
import { Note } from "./Note";
import { useText } from "./strings";
import { toast } from "./toast";

/**
 * Returns the value of the field with this name. It is empty for a missing field or an unticked
 * box.
 */
export type FieldReader = (name: string) => string;

interface Props<Answer> {
  submit: string;
  action: (field: FieldReader) => Promise<Answer>;
  onDone?: (answer: Answer, form: HTMLFormElement) => void;
  onCancel?: () => void;
  /** A label in place of "Cancel", where that could be taken for the action. */
  dismiss?: string;
  variant?: ButtonProps["variant"];
  /** Whether the button spans the form. */
  wide?: boolean;
  /** More buttons, beside the one that submits. */
  buttons?: ReactNode;
  /** A message shown above the buttons, where it stays in view. */
  notice?: ReactNode;
  /** Whether `notice` already explains this refusal, so that its own text is left out. */
  isExplained?: (refusal: unknown) => boolean;
  children: ReactNode;
}

export function Form<Answer>(props: Props<Answer>) {
  const { submit, action, onDone, onCancel, variant = "primary", wide, buttons, children } = props;
  const t = useText();
  const describeError = useErrorText();
  const [endIsInView, watchEnd] = useInView();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (form: HTMLFormElement) => action(fieldsOf(form)),
    onSuccess: (answer, form) => onDone?.(answer, form),
    onError(refusal, form) {
      if (!form.isConnected) toast(describeError(refusal));
    },
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate(event.currentTarget);
      }}
    >
      {children}
      {/* In a dialog, the buttons stay in view, under a line that says more fields lie below. */}
      <div
        className={clsx(
          "-bottom-5 flex flex-col gap-4 in-dialog:sticky in-dialog:-mx-5 in-dialog:-my-3 in-dialog:border-t in-dialog:bg-surface in-dialog:px-5 in-dialog:py-3",
          endIsInView && !(error ?? props.notice) && "border-transparent",
        )}
      >
        {props.notice}
        {error && !props.isExplained?.(error) && <Note tone="bad" text={describeError(error)} />}
        <div
          className={clsx(
            "flex gap-2",
            wide ? "flex-col *:h-9" : "flex-wrap",
            onCancel && "justify-end",
          )}
        >
          {onCancel && <Button onClick={onCancel}>{props.dismiss ?? t("cancel")}</Button>}
          <Button type="submit" variant={variant} busy={isPending} onClick={ignoreSecondClick}>
            {submit}
          </Button>
          {buttons}
        </div>
      </div>
      <div ref={watchEnd} className="-mt-1 -mb-3 hidden in-dialog:block" />
    </form>
  );
}

/** Tracks whether an element is in view. It returns that, and the `ref` to give the element. */
function useInView() {
  const [inView, setInView] = useState(true);
  const watch = useCallback((element: HTMLDivElement) => {
    const observer = new IntersectionObserver((changes) =>
      setInView(changes.at(-1)?.isIntersecting === true),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [inView, watch] as const;
}

/**
 * Ignores the second click of a double click. A refusal can turn the button into "Replace it with
 * mine" between the two.
 */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function fieldsOf(form: HTMLFormElement): FieldReader {
  const data = new FormData(form);
  return (name) => {
    const value = data.get(name);
    return typeof value === "string" ? value : "";
  };
}
