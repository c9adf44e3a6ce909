/**
 * The loading, empty and failed states, shown in place of content. The last two say what to do
 * next.
 */
import { LoaderCircle, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useErrorText } from "@/i18n/errors";
import { Button } from "./Button";
import { useText } from "./strings";
import { TextWithCode } from "./TextWithCode";

export function Loading() {
  const t = useText();
  return (
    <div
      role="status"
      className="flex grow animate-late items-center justify-center gap-2 p-6 text-sm text-faint"
    >
      <LoaderCircle className="animate-spin" />
      {t("loading")}
    </div>
  );
}

export function Empty(props: {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}) {
  return (
    <div className="flex grow flex-col items-center justify-center px-6 py-10 text-center">
      <span className="mb-3 rounded-xl bg-selected p-2.5 text-soft">
        <props.icon className="size-5" />
      </span>
      <p className="font-semibold">{props.title}</p>
      <p className="mt-1 max-w-sm text-sm text-balance wrap-anywhere break-keep text-faint">
        <TextWithCode text={props.text} />
      </p>
      {props.children && <div className="mt-4 flex gap-2">{props.children}</div>}
    </div>
  );
}

export function Failed({ error, retry }: { error: unknown; retry: () => void }) {
  const t = useText();
  const describeError = useErrorText();
  return (
    <Empty icon={TriangleAlert} title={t("loadFailed")} text={describeError(error)}>
      <Button onClick={retry}>{t("tryAgain")}</Button>
    </Empty>
  );
}
