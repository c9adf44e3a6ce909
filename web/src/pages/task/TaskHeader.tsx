/** A task's header: its name, a link to its board, and its menu. */
import {
  Bell,
  BellRing,
  Ellipsis,
  Eye,
  FileText,
  Flag,
  Megaphone,
  Settings2,
  SquareKanban,
} from "lucide-react";
import { useState } from "react";
import type { Conversation, TaskDetail } from "@/api";
import { useConversationNames } from "@/entities/conversations/names";
import { whyReadOnly } from "@/entities/conversations/permissions";
import { useMe } from "@/entities/members/queries";
import { setWatching } from "@/entities/tasks/actions";
import { isClosed } from "@/entities/tasks/board";
import { linkToBoard } from "@/entities/tasks/links";
import { OutputDialog } from "@/features/edit-task/OutputDialog";
import { TaskReportDialog } from "@/features/get-reports/ReportDialogs";
import { AnnounceDialog, CheckpointDialog } from "@/features/record-progress/EntryDialogs";
import { ReviewRequestDialog } from "@/features/review-task/ReviewDialogs";
import { TargetItems } from "@/features/set-active-task/TargetItems";
import { GrantsButton } from "@/features/share-with-agents/GrantsButton";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { Menu, MenuItem } from "@/ui/Menu";
import { MenuButton } from "@/ui/MenuButton";
import { PageHeader } from "@/ui/Page";
import { useText } from "./strings";

const ACTIONS = [
  { name: "requestReview", icon: Eye, Dialog: ReviewRequestDialog },
  { name: "addCheckpoint", icon: Flag, Dialog: CheckpointDialog },
  { name: "announce", icon: Megaphone, Dialog: AnnounceDialog },
  { name: "report", icon: FileText, Dialog: TaskReportDialog },
  { name: "output", icon: Settings2, Dialog: OutputDialog },
] as const;

export interface OpenTask {
  task: TaskDetail;
  discussion: Conversation;
  home: Conversation;
}

export function TaskHeader({ task, discussion, home }: OpenTask) {
  const t = useText();
  const me = useMe();
  const names = useConversationNames(home);
  const [open, setOpen] = useState<(typeof ACTIONS)[number]>();
  const writable = !whyReadOnly(home);
  const offered = ACTIONS.filter(
    ({ name }) =>
      name === "output" ||
      name === "report" ||
      (writable && !(name === "requestReview" && isClosed(task))),
  );
  return (
    <PageHeader
      title={`${names.title}/${task.number}`}
      leading={
        <ButtonLink
          {...linkToBoard(home.id)}
          variant="quiet"
          icon={SquareKanban}
          aria-label={t("tasksOf", names)}
          className="md:-ms-2"
        />
      }
    >
      <p className="min-w-0 flex-1 truncate text-sm text-faint max-sm:invisible">{task.title}</p>
      <div className="flex">
        <ActionButton
          variant="quiet"
          icon={task.watching ? BellRing : Bell}
          aria-label={t(task.watching ? "unwatch" : "watch")}
          className={task.watching ? "*:text-accent" : undefined}
          action={() => setWatching(task.id, me.id, !task.watching)}
        />
        <GrantsButton conversation={discussion} />
        <MenuButton
          icon={Ellipsis}
          label={t("more")}
          menu={(menuProps) => (
            <Menu {...menuProps}>
              {offered.map((action) => (
                <MenuItem key={action.name} icon={action.icon} onSelect={() => setOpen(action)}>
                  {t(action.name)}
                </MenuItem>
              ))}
              {writable && !isClosed(task) && <TargetItems task={task} />}
            </Menu>
          )}
        />
      </div>
      {open && <open.Dialog task={task} writable={writable} onClose={() => setOpen(undefined)} />}
    </PageHeader>
  );
}
