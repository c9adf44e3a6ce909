/** The frame of a screen: its header, and a readable column of sections and rows. */
import { Menu } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { Boundary } from "./Boundary";
import { IconButton } from "./Button";
import { setDrawerOpen, useDrawer } from "./drawer";
import { Scroller } from "./Scroller";
import { useText } from "./strings";
import { TextWithCode } from "./TextWithCode";

export function Page(props: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex min-w-0 grow flex-col">
      <PageHeader title={props.title}>
        <span className="grow" />
        {props.actions}
      </PageHeader>
      <Scroller name={props.title} className="relative grow overflow-y-auto">
        <div className="mx-auto flex max-w-3xl flex-col gap-8 px-4 py-6 md:p-8">
          <Boundary>{props.children}</Boundary>
        </div>
      </Scroller>
    </div>
  );
}

export function PageHeader(props: { title: string; leading?: ReactNode; children?: ReactNode }) {
  const t = useText();
  const hasUnread = useDrawer((drawer) => drawer.hasUnread);
  useEffect(() => {
    document.title = `${props.title} · Ally`;
  }, [props.title]);
  return (
    <header className="flex h-header shrink-0 items-center gap-2 border-b px-2 md:ps-5 md:pe-3">
      <IconButton
        icon={Menu}
        label={t("openSidebar")}
        aria-description={hasUnread ? t("hasUnread") : undefined}
        className="relative after:absolute after:end-1/5 after:top-1/5 after:size-2 after:rounded-full aria-[description]:after:bg-solid md:hidden"
        onClick={() => setDrawerOpen(true)}
      />
      {props.leading}
      <h1 className="truncate text-body font-semibold">{props.title}</h1>
      {props.children}
    </header>
  );
}

export function Section(props: {
  title: string;
  text?: string;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <section aria-label={props.title} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end gap-x-4 gap-y-2">
        <div className="grow basis-64">
          <h2 className="font-semibold">{props.title}</h2>
          {props.text && (
            <p className="text-sm text-faint">
              <TextWithCode text={props.text} />
            </p>
          )}
        </div>
        {props.action}
      </div>
      {props.children}
    </section>
  );
}

export function Card({ children }: { children: ReactNode }) {
  return <div className="flex flex-col gap-4 rounded-xl border p-4 md:p-5">{children}</div>;
}

export function Rows({ children }: { children: ReactNode }) {
  return <ul className="divide-y rounded-xl border empty:hidden">{children}</ul>;
}

export function Row(props: {
  leading?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <li className="relative flex flex-wrap items-center gap-x-3 gap-y-2 px-3.5 py-2.5 pointer-coarse:min-h-12">
      {props.leading}
      <div className="min-w-0 grow basis-32 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2 font-medium">{props.title}</div>
        {props.detail && <div className="text-sm text-faint">{props.detail}</div>}
      </div>
      <div className="ms-auto flex flex-wrap items-center gap-1.5 empty:hidden">
        {props.children}
      </div>
    </li>
  );
}
