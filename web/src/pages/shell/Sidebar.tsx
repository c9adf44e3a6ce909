/** The sidebar, with links to everything in a workspace. */
import {
  Bot,
  CalendarClock,
  ChartColumn,
  Command,
  Folder,
  Laptop,
  ListTodo,
  Search,
  Settings,
  Sparkles,
  Sun,
  Users,
  Webhook,
} from "lucide-react";
import { Avatar } from "@/entities/members/Avatar";
import { useMe } from "@/entities/members/queries";
import { useWorkspace } from "@/entities/workspace/queries";
import { useSetup } from "@/features/get-started/useSetup";
import { setPaletteOpen, SHORTCUT } from "@/pages/palette/open";
import logo from "@/ui/logo.svg";
import { NavButton, NavGroup, NavLink } from "@/ui/nav";
import { AgentsNav } from "./AgentsNav";
import { ChannelsNav, DmsNav } from "./ConversationsNav";
import { InboxNav } from "./InboxNav";
import { useText } from "./strings";

export function Sidebar() {
  const t = useText();
  const me = useMe();
  const { ready } = useSetup();
  return (
    <nav aria-label={t("sidebar")} className="flex min-w-0 grow flex-col">
      <div className="flex h-header shrink-0 items-center gap-2 px-4 md:mt-2">
        <img src={logo} alt="" className="size-5.5" />
        <span className="truncate text-body font-semibold">{useWorkspace().name}</span>
      </div>
      <div className="relative flex grow flex-col gap-4 overflow-y-auto px-2 pt-1 pb-4">
        <div>
          {!ready && (
            <NavLink
              to="/start"
              leading={<Sparkles className="text-accent" />}
              label={t("start")}
            />
          )}
          <NavButton
            leading={<Command />}
            label={t("palette")}
            onClick={() => setPaletteOpen(true)}
          >
            <kbd className="font-sans text-xs whitespace-nowrap text-faint group-hover:text-soft pointer-coarse:hidden">
              {SHORTCUT}
            </kbd>
          </NavButton>
          <NavLink to="/search" leading={<Search />} label={t("search")} />
          <NavLink to="/today" leading={<Sun />} label={t("today")} />
          <InboxNav />
        </div>
        <ChannelsNav />
        <DmsNav />
        <AgentsNav />
        <NavGroup title={t("workspace")}>
          <NavLink to="/tasks" leading={<ListTodo />} label={t("allTasks")} />
          <NavLink to="/agents" leading={<Bot />} label={t("agents")} />
          <NavLink to="/projects" leading={<Folder />} label={t("projects")} />
          <NavLink to="/schedules" leading={<CalendarClock />} label={t("schedules")} />
          <NavLink to="/hooks" leading={<Webhook />} label={t("hooks")} />
          <NavLink to="/machines" leading={<Laptop />} label={t("machines")} />
          <NavLink to="/usage" leading={<ChartColumn />} label={t("usage")} />
          <NavLink to="/people" leading={<Users />} label={t("people")} />
        </NavGroup>
      </div>
      <div className="mx-2 border-t py-2">
        <NavLink
          to="/settings"
          leading={<Avatar member={me} size="small" />}
          label={me.display_name}
        >
          <Settings className="text-faint" />
          <span className="sr-only">{t("settings")}</span>
        </NavLink>
      </div>
    </nav>
  );
}
