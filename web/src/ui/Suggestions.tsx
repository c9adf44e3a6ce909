/** A list of completions above a text box. The focus stays in the text meanwhile. */
import type { ReactNode } from "react";

interface Props<Option> {
  id: string;
  label: string;
  options: Option[];
  active?: Option;
  pick: (option: Option) => void;
  /** Returns an option's unique name. Its row's id is the list's, a hyphen and this name. */
  nameOf: (option: Option) => string;
  children: (option: Option) => ReactNode;
}

const reveal = (row: HTMLElement | null) => row?.scrollIntoView({ block: "nearest" });

export function Suggestions<Option>(props: Props<Option>) {
  const { id, label, options, active, pick, nameOf, children } = props;
  if (!active) return null;
  return (
    <ul
      id={id}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
      className="absolute start-0 bottom-full z-20 mb-2 max-h-suggestions w-full max-w-xl animate-appear scroll-py-1 overflow-y-auto rounded-xl border bg-raised p-1 shadow-float"
    >
      {options.map((option) => (
        <li
          key={nameOf(option)}
          ref={option === active ? reveal : undefined}
          id={`${id}-${nameOf(option)}`}
          role="option"
          aria-selected={option === active}
          onClick={() => pick(option)}
          className="flex h-control cursor-pointer items-center gap-2 rounded-lg px-2 hover:bg-hover aria-selected:bg-selected"
        >
          {children(option)}
        </li>
      ))}
    </ul>
  );
}
