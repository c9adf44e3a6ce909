/** The side panel. Where the screen is too narrow for two columns, it covers the first. */
import { X } from "lucide-react";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { Boundary } from "./Boundary";
import { IconButton } from "./Button";
import { isComposing } from "./device";
import { useFocusReturn } from "./focus";
import { useText } from "./strings";

export function Panel(props: {
  title: string;
  detail?: string;
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}) {
  const t = useText();
  const panel = useRef<HTMLElement>(null);
  const returnFocus = useEffectEvent(useFocusReturn());
  useEffect(() => {
    if (!panel.current?.contains(document.activeElement)) panel.current?.focus();
    return () => returnFocus();
  }, []);
  return (
    <aside
      ref={panel}
      tabIndex={-1}
      aria-label={props.title}
      onKeyDown={(event) => {
        const taken = event.defaultPrevented || isComposing(event.nativeEvent);
        if (event.key === "Escape" && !taken) props.onClose();
      }}
      className="absolute inset-0 z-20 flex flex-col bg-surface outline-none lg:static lg:w-[42%] lg:max-w-xl lg:shrink-0 lg:border-s"
    >
      <header className="flex h-header shrink-0 items-center gap-2 border-b ps-4 pe-2 md:ps-5 md:pe-3">
        <h2 className="shrink-0 text-body font-semibold">{props.title}</h2>
        <span className="grow truncate text-sm text-faint">{props.detail}</span>
        <div className="flex">
          {props.actions}
          <IconButton icon={X} label={t("close")} onClick={props.onClose} />
        </div>
      </header>
      <Boundary>{props.children}</Boundary>
    </aside>
  );
}
