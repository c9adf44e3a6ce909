/** Lists memory entries under their headings, each with a menu. */
import { Ellipsis, Pencil, Quote, Trash2 } from "lucide-react";
import { useState } from "react";
import type { MemoryEntry } from "@/api";
import { useHasTeammates } from "@/entities/members/queries";
import { Badge } from "@/ui/badges";
import { Markdown } from "@/ui/markdown/Markdown";
import { Menu, MenuItem } from "@/ui/Menu";
import { MenuButton } from "@/ui/MenuButton";
import { Rows } from "@/ui/Page";
import { CorrectDialog, ForgetDialog, SourcesDialog } from "./EntryDialogs";
import { useText } from "./strings";

const ACTIONS = [
  { name: "sources", icon: Quote, Dialog: SourcesDialog },
  { name: "correct", icon: Pencil, Dialog: CorrectDialog },
  { name: "forget", icon: Trash2, Dialog: ForgetDialog },
] as const;

type Action = (typeof ACTIONS)[number];
type Chosen = Action & { entry: MemoryEntry };

/**
 * Holds the open dialog for an entry. The page calls it, since a whole list can disappear when an
 * entry changes.
 */
export function useEntryDialog(projectId: string) {
  const [open, choose] = useState<Chosen>();
  const dialog = open && (
    <open.Dialog projectId={projectId} entry={open.entry} onClose={() => choose(undefined)} />
  );
  return { dialog, choose };
}

interface Props {
  entries: MemoryEntry[];
  groupOf: (entry: MemoryEntry) => string;
  onChoose: (chosen: Chosen) => void;
}

export function MemoryEntries({ entries, groupOf, onChoose }: Props) {
  return (
    <>
      {[...new Set(entries.map(groupOf))].map((group) => (
        <div key={group} className="flex flex-col gap-1.5">
          {group && <h3 className="text-xs font-medium wrap-anywhere text-faint">{group}</h3>}
          <Rows>
            {entries
              .filter((entry) => groupOf(entry) === group)
              .map((entry) => (
                <EntryRow
                  key={entry.number}
                  entry={entry}
                  onChoose={(action) => onChoose({ ...action, entry })}
                />
              ))}
          </Rows>
        </div>
      ))}
    </>
  );
}

function EntryRow({ entry, onChoose }: { entry: MemoryEntry; onChoose: (action: Action) => void }) {
  const t = useText();
  const hasTeammates = useHasTeammates();
  const offered = ACTIONS.filter(({ name }) => name !== "sources" || entry.sources.length > 0);
  return (
    <li className="flex items-center gap-2 py-1.5 ps-3.5 pe-1.5">
      <div className="min-w-0 grow *:text-base">
        <Markdown text={entry.text} />
      </div>
      {entry.writer === "owner" && <Badge>{t("owner")}</Badge>}
      {hasTeammates && entry.everywhere && <Badge>{t("everywhere")}</Badge>}
      <MenuButton
        icon={Ellipsis}
        label={t("actions", entry)}
        menu={(menuProps) => (
          <Menu {...menuProps}>
            {offered.map((action) => (
              <MenuItem
                key={action.name}
                icon={action.icon}
                danger={action.name === "forget"}
                onSelect={() => onChoose(action)}
              >
                {t(action.name)}
              </MenuItem>
            ))}
          </Menu>
        )}
      />
    </li>
  );
}
