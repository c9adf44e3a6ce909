/** What the list of terminal sessions and a session's own page both show. */
import { useIsFetching, type QueryKey } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import type { TerminalSession } from "@/api";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { useFormats } from "@/i18n/formats";
import { cache } from "@/sync/cache";
import { Button } from "@/ui/Button";
import { useText } from "./strings";

export function SessionFacts({ session }: { session: TerminalSession }) {
  const formats = useFormats();
  const { engine, folder, used_at } = session;
  const facts = [ENGINE_NAMES[engine], folder && `${folder}/`, formats.recent(used_at)];
  return <span className="block text-sm text-faint">{facts.filter(Boolean).join(" · ")}</span>;
}

export function Refresh({ queryKey }: { queryKey: QueryKey }) {
  const t = useText();
  const filter = { queryKey, exact: true };
  const busy = useIsFetching(filter) > 0;
  return (
    <Button icon={RefreshCw} busy={busy} onClick={() => void cache.refetchQueries(filter)}>
      {t("refresh")}
    </Button>
  );
}
