/** Lists the conversations, members, tasks and pages that the palette can open. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import {
  Bot,
  Brain,
  CalendarClock,
  ChartColumn,
  Compass,
  Folder,
  History,
  Inbox,
  Laptop,
  ListTodo,
  MessagesSquare,
  Plug,
  ScrollText,
  Search,
  Settings,
  Sparkles,
  SquareKanban,
  Sun,
  Users,
  Webhook,
} from "lucide-react";
import type { Conversation } from "@/api";
import { useAddressableMembers, useOwnAgents } from "@/entities/agents/queries";
import { useOpenDm } from "@/entities/conversations/actions";
import { ConversationIcon } from "@/entities/conversations/ConversationIcon";
import { useConversationLabel, useNameOfConversation } from "@/entities/conversations/names";
import { useConversations } from "@/entities/conversations/queries";
import { Avatar } from "@/entities/members/Avatar";
import { useMe } from "@/entities/members/queries";
import { overviewQuery } from "@/entities/projects/queries";
import { schedulesQuery } from "@/entities/schedules/queries";
import { StatusIcon } from "@/entities/tasks/chips";
import { linkToBoard, linkToTask } from "@/entities/tasks/links";
import { taskSearchQuery } from "@/entities/tasks/queries";
import { useText as useShellText } from "@/entities/workspace/strings";
import { useDebounced } from "@/ui/debounce";
import type { Choice } from "./match";
import { useText } from "./strings";

const TYPING_PAUSE_MS = 120;
const MAX_QUERY_LENGTH = 200;

export function useConversationChoices(): Choice[] {
  const navigate = useNavigate();
  const nameOf = useNameOfConversation();
  return useRecent().map((each) => ({
    id: each.id,
    leading: <ConversationIcon conversation={each} />,
    label: nameOf(each),
    aliases: each.kind === "dm" ? undefined : `#${each.name}`,
    run: () => navigate({ to: "/c/$conversationId", params: { conversationId: each.id } }),
  }));
}

export function useMemberChoices(): Choice[] {
  const me = useMe();
  const openDm = useOpenDm();
  return useAddressableMembers()
    .filter(({ id, active }) => active && id !== me.id)
    .map((member) => ({
      id: member.id,
      leading: <Avatar member={member} size="small" />,
      label: member.display_name,
      detail: `@${member.handle}`,
      run: () => openDm([member.id]),
    }));
}

export function useTaskChoices(words: string): Choice[] {
  const navigate = useNavigate();
  const nameOf = useHomeName();
  // The server has no name for a DM's board, so `@omar/3` asks it for every `#3`.
  const asked = words.replace(/@\S*\//g, "#").slice(0, MAX_QUERY_LENGTH);
  const q = useDebounced(asked, TYPING_PAUSE_MS);
  const { data = [] } = useQuery({
    ...taskSearchQuery(q),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  return data.map((task) => ({
    id: task.id,
    leading: <StatusIcon status={task.status} />,
    label: task.title,
    detail: `${nameOf(task.home_id)}/${task.number}`,
    aliases: `#${task.number}`,
    run: () => navigate(linkToTask(task.id)),
  }));
}

export function usePageChoices(): Choice[] {
  const t = useText();
  const shell = useShellText();
  const navigate = useNavigate();
  const { admin } = useMe();
  const pages = [
    ["/today", Sun, shell("today")],
    ["/tasks", ListTodo, shell("allTasks")],
    ["/inbox", Inbox, shell("inbox")],
    ["/threads", MessagesSquare, shell("threads")],
    ["/search", Search, shell("search")],
    ["/agents", Bot, shell("agents")],
    ["/projects", Folder, shell("projects")],
    ["/schedules", CalendarClock, shell("schedules")],
    ["/hooks", Webhook, shell("hooks")],
    ["/machines", Laptop, shell("machines")],
    ["/usage", ChartColumn, shell("usage")],
    ["/people", Users, shell("people")],
    ["/channels", Compass, t("channels")],
    ["/settings", Settings, shell("settings")],
    ["/settings/slack", Plug, "Slack"],
    ["/settings/feishu", Plug, t("feishu")],
    ["/audit", ScrollText, t("audit")],
    ["/start", Sparkles, shell("start")],
  ] as const;
  return pages
    .filter(([to]) => admin || to !== "/audit")
    .map(([to, Icon, label]) => ({
      id: to,
      leading: <Icon />,
      label,
      aliases: to,
      run: () => navigate({ to }),
    }));
}

/** The pages that belong to a conversation, an agent, a project or a scheduled task. */
export function useInnerPageChoices(wanted: boolean): Choice[] {
  const t = useText();
  const navigate = useNavigate();
  const nameOf = useHomeName();
  const { language } = useMe();
  const agents = useOwnAgents();
  const projects = useQuery({ ...overviewQuery, enabled: wanted }).data ?? [];
  const schedules =
    useQuery({ ...schedulesQuery(false, 1, language), enabled: wanted }).data?.items ?? [];
  return [
    ...useRecent().map(({ id }) => ({
      id: `board-${id}`,
      leading: <SquareKanban />,
      label: t("board"),
      detail: nameOf(id),
      run: () => navigate(linkToBoard(id)),
    })),
    ...agents.map(({ id, handle }) => ({
      id: `sessions-${id}`,
      leading: <History />,
      label: t("sessions"),
      detail: `@${handle}`,
      run: () => navigate({ to: "/agents/$agentId/sessions", params: { agentId: id } }),
    })),
    ...projects.map(({ project: { id, name } }) => ({
      id,
      leading: <Brain />,
      label: t("memory"),
      detail: name,
      run: () => navigate({ to: "/projects/$projectId/memory", params: { projectId: id } }),
    })),
    ...schedules.map(({ id, brief }) => ({
      id,
      leading: <CalendarClock />,
      label: brief.title,
      run: () => navigate({ to: "/schedules/$scheduleId", params: { scheduleId: id } }),
    })),
  ];
}

export function useHomeName() {
  const labelOf = useConversationLabel();
  return (id: string) => labelOf({ home_id: id, conversation_id: id });
}

/** Returns the channels and DMs by their latest message, with those that one is in first. */
function useRecent(): Conversation[] {
  const latest = ({ last_message_at }: Conversation) => Date.parse(last_message_at ?? "") || 0;
  const isLive = ({ joined, archived }: Conversation) => Number(joined && !archived);
  return useConversations().toSorted((a, b) => isLive(b) - isLive(a) || latest(b) - latest(a));
}
