/** A dialog that picks one of a board's open tasks. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Task } from "@/api";
import { useMe } from "@/entities/members/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { SearchField } from "@/ui/fields";
import { filterTasks, isClosed } from "./board";
import { StatusIcon } from "./chips";
import { boardQuery } from "./queries";
import { useText } from "./strings";

const MAX_SHOWN = 30;

interface Props {
  homeId: string;
  exceptIds?: string[];
  onPick: (task: Task) => unknown;
  onClose: () => void;
}

export function TaskPicker({ title, ...props }: Props & { title: string }) {
  const t = useText();
  const [q, setQ] = useState("");
  return (
    <Dialog title={title} onClose={props.onClose}>
      <SearchField label={t("find")} value={q} onChange={({ target }) => setQ(target.value)} />
      <Boundary>
        <Matches q={q} {...props} />
      </Boundary>
    </Dialog>
  );
}

function Matches({ q, homeId, exceptIds = [], onPick, onClose }: Props & { q: string }) {
  const t = useText();
  const board = useSuspenseQuery(boardQuery(homeId, useMe().id)).data;
  const open = board.filter((task) => !isClosed(task) && !exceptIds.includes(task.id));
  const found = filterTasks(open, { q }).slice(0, MAX_SHOWN);
  if (found.length === 0) return <p className="text-sm text-faint">{t("noOpenTasks")}</p>;
  return (
    <div className="-mx-2 flex flex-col">
      {found.map((task) => (
        <ActionButton
          key={task.id}
          variant="quiet"
          className="justify-start!"
          action={async () => {
            await onPick(task);
            onClose();
          }}
        >
          <StatusIcon status={task.status} labelled />
          <span className="font-normal text-faint tabular-nums">#{task.number}</span>
          <span className="truncate text-ink">{task.title}</span>
        </ActionButton>
      ))}
    </div>
  );
}
