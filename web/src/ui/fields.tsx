/** Labelled form controls. Being native, they work with keyboards, phones and password managers. */
import clsx from "clsx";
import { ChevronDown, Search } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";
import { TextWithCode } from "./TextWithCode";

// iOS zooms in on a control whose text is under 16 px.
const CONTROL =
  "h-9 w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 shadow-control focus:border-accent focus:outline-2 focus:outline-offset-0 focus:outline-accent/20 disabled:bg-sunken disabled:text-soft pointer-coarse:h-11 pointer-coarse:text-lg";

/** For a name, an address or a pattern, which a phone's keyboard must not capitalize or correct. */
export const AS_TYPED = { autoCapitalize: "none", autoCorrect: "off", spellCheck: false } as const;

interface Labelled {
  label: string;
  hint?: string;
  /** Whether the label is for screen readers only, as in a bar of filters. */
  hideLabel?: boolean;
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input className={CONTROL} autoComplete="off" {...ids} {...input} />}
    </Field>
  );
}

export function AreaField({
  label,
  hint,
  hideLabel,
  ...area
}: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint} hideLabel={hideLabel}>
      {(ids) => (
        <textarea
          rows={4}
          className={clsx(CONTROL, "h-auto! py-1.5 pointer-coarse:min-h-11")}
          {...ids}
          {...area}
        />
      )}
    </Field>
  );
}

export function FileField({ label, hint, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint}>
      {(ids) => (
        <input
          type="file"
          className="w-full text-sm text-soft file:me-3 file:h-control file:rounded-md file:bg-selected file:px-3 file:font-medium file:text-ink"
          {...ids}
          {...input}
        />
      )}
    </Field>
  );
}

export function SelectField(
  props: Labelled &
    ComponentProps<"select"> & { options: (readonly [value: string, label: string])[] },
) {
  const { label, hint, hideLabel, options, ...select } = props;
  return (
    <Field label={label} hint={hint} hideLabel={hideLabel}>
      {(ids) => (
        <div className="relative">
          <select className={clsx(CONTROL, "appearance-none truncate pe-8")} {...ids} {...select}>
            {options.map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
          <ChevronDown className="pointer-events-none absolute inset-y-0 end-2.5 my-auto text-faint" />
        </div>
      )}
    </Field>
  );
}

export function CheckField({ label, hint, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <label className="flex h-control items-start gap-2.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-solid" {...input} />
      <span className="text-sm">
        <span className="block font-medium">{label}</span>
        {hint && <span className="text-faint">{hint}</span>}
      </span>
    </label>
  );
}

export function SearchField({ label, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <div className="relative grow">
      <Search className="pointer-events-none absolute inset-y-0 start-2.5 my-auto text-faint" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        className={clsx(CONTROL, "ps-8")}
        {...input}
      />
    </div>
  );
}

function Field(
  props: Labelled & { children: (ids: { id: string; "aria-describedby"?: string }) => ReactNode },
) {
  const id = useId();
  const hintId = props.hint && `${id}-hint`;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label
        htmlFor={id}
        className={props.hideLabel ? "sr-only" : "text-sm font-medium wrap-anywhere"}
      >
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": hintId })}
      {props.hint && (
        <p id={hintId} className="text-xs text-faint">
          <TextWithCode text={props.hint} />
        </p>
      )}
    </div>
  );
}
