/** Shows that text is an outsider's, and not the member's through whose account it came. */
import { GitPullRequest, KeyRound, Webhook, type LucideIcon } from "lucide-react";
import type { Outsider } from "@/api";
import { Badge } from "@/ui/badges";
import { useSourceText, useText } from "./strings";

const ICONS: Partial<Record<string, LucideIcon>> = { token: KeyRound, forge: GitPullRequest };

export function OutsiderAvatar({ outsider }: { outsider: Outsider }) {
  const Icon = ICONS[outsider.source] ?? Webhook;
  return (
    <span
      aria-hidden
      className="flex size-8 shrink-0 items-center justify-center rounded-full border border-dashed border-line-strong text-soft"
    >
      <Icon />
    </span>
  );
}

/** Says which way the text came in, with a link to where it was written. */
export function OutsiderMark({ outsider: { source, url } }: { outsider: Outsider }) {
  const t = useText();
  const sourceText = useSourceText();
  return (
    <>
      <Badge>{sourceText(useSourceText.has(source) ? source : "other")}</Badge>
      {url && /^https?:\/\//i.test(url) && (
        <a href={url} title={url} target="_blank" rel="noreferrer" className="aside-link relative">
          {t("viewSource")}
        </a>
      )}
    </>
  );
}
