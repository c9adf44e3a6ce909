/**
 * Maps every URL to its page. Only the conversation is in the first download; the rest load on use.
 */
import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent as lazy,
  redirect,
} from "@tanstack/react-router";
import { seqParam } from "@/entities/messages/links";
import { preloadRun } from "@/entities/runs/queries";
import { readBoardParams, readTaskParams } from "@/entities/tasks/links";
import { todayQuery } from "@/entities/today/queries";
import { readSearchParams } from "@/features/search-messages/params";
import { ConversationPage } from "@/pages/conversation/ConversationPage";
import { FirstConversation } from "@/pages/conversation/FirstConversation";
import { preloadThread } from "@/pages/conversation/preloadThread";
import { enterWorkspace } from "@/pages/shell/enterWorkspace";
import { AppError, NoSuchPage, Root } from "@/pages/shell/Root";
import { Shell } from "@/pages/shell/Shell";
import { readTasksParams } from "@/pages/tasks/params";
import { readUsageParams } from "@/pages/usage/params";
import { preload } from "@/sync/cache";
import { Loading } from "@/ui/states";

/**
 * Waits for a view's data, so that it opens with its content. A failure is left for the view to
 * show.
 */
const ignoreFailure = (loading: Promise<unknown>) => Promise.allSettled([loading]);

const root = createRootRoute({ component: Root });

const signIn = createRoute({
  getParentRoute: () => root,
  path: "sign-in",
  validateSearch: ({ next }): { next?: string } => ({
    next: typeof next === "string" ? next : undefined,
  }),
  component: lazy(() => import("@/pages/sign-in/SignInPage"), "SignInPage"),
});
const welcome = createRoute({
  getParentRoute: () => root,
  path: "welcome",
  component: lazy(() => import("@/pages/sign-in/WelcomePage"), "WelcomePage"),
});
const join = createRoute({
  getParentRoute: () => root,
  path: "join",
  component: lazy(() => import("@/pages/sign-in/JoinPage"), "JoinPage"),
});
const ssoReturn = createRoute({
  getParentRoute: () => root,
  path: "sso/$workspaceId",
  component: lazy(() => import("@/pages/sign-in/ReturnPage"), "ReturnPage"),
});

const workspace = createRoute({
  getParentRoute: () => root,
  id: "workspace",
  beforeLoad: ({ location }) => enterWorkspace(location.href),
  component: Shell,
});
const inWorkspace = { getParentRoute: () => workspace };

const conversation = createRoute({
  ...inWorkspace,
  path: "c/$conversationId",
  validateSearch: ({ message }): { message?: number } => ({ message: seqParam(message) }),
  component: ConversationPage,
  remountDeps: ({ params }) => params.conversationId,
});
const RunPanel = lazy(() => import("@/pages/run/RunPanel"), "RunPanel");
const readRunParams = ({
  subagent,
  step,
}: Record<string, unknown>): { subagent?: string; step?: string } => ({
  subagent: typeof subagent === "string" ? subagent : undefined,
  step: typeof step === "string" ? step : undefined,
});

const panels = [
  createRoute({
    getParentRoute: () => conversation,
    path: "thread/$threadId",
    validateSearch: ({ reply }): { reply?: number } => ({ reply: seqParam(reply) }),
    loader: ({ params, context }) => ignoreFailure(preloadThread(params.threadId, context.meId)),
    component: lazy(() => import("@/pages/conversation/ThreadPanel"), "ThreadPanel"),
    remountDeps: ({ params }) => params,
  }),
  createRoute({
    getParentRoute: () => conversation,
    path: "run/$runId",
    validateSearch: readRunParams,
    loader: ({ params }) => ignoreFailure(preloadRun(params.runId)),
    component: RunPanel,
    remountDeps: ({ params }) => params,
  }),
] as const;

const task = createRoute({
  ...inWorkspace,
  path: "t/$taskId",
  validateSearch: readTaskParams,
  component: lazy(() => import("@/pages/task/TaskPage"), "TaskPage"),
  remountDeps: ({ params }) => params.taskId,
});

const runOfTask = createRoute({
  getParentRoute: () => task,
  path: "run/$runId",
  validateSearch: readRunParams,
  loader: ({ params }) => ignoreFailure(preloadRun(params.runId)),
  component: RunPanel,
  remountDeps: ({ params }) => params,
});

const pages = [
  createRoute({
    ...inWorkspace,
    path: "board/$conversationId",
    validateSearch: readBoardParams,
    component: lazy(() => import("@/pages/board/BoardPage"), "BoardPage"),
    remountDeps: ({ params }) => params,
  }),
  createRoute({
    ...inWorkspace,
    path: "task/$board/$number",
    component: lazy(() => import("@/pages/task/TaskByNumberPage"), "TaskByNumberPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "t/$taskId/diff/$branchId",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/diff/DiffPage"), "DiffPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "preview/$kind/$id",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/preview/PreviewPage"), "PreviewPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "/",
    // The home is Today, except for someone whose way to a first reply starts in a conversation.
    beforeLoad: async () => {
      if (!(await preload(todayQuery)).is_new)
        redirect({ to: "/today", replace: true, throw: true });
    },
    component: FirstConversation,
  }),
  createRoute({
    ...inWorkspace,
    path: "today",
    component: lazy(() => import("@/pages/today/TodayPage"), "TodayPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "tasks",
    validateSearch: readTasksParams,
    component: lazy(() => import("@/pages/tasks/TasksPage"), "TasksPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "start",
    component: lazy(() => import("@/pages/start/StartPage"), "StartPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "channels",
    component: lazy(() => import("@/pages/channels/ChannelsPage"), "ChannelsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "inbox",
    validateSearch: ({ done }): { done?: true } => ({ done: done === true || undefined }),
    component: lazy(() => import("@/pages/inbox/InboxPage"), "InboxPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "threads",
    component: lazy(() => import("@/pages/threads/ThreadsPage"), "ThreadsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "search",
    validateSearch: readSearchParams,
    component: lazy(() => import("@/pages/search/SearchPage"), "SearchPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "m/$messageId",
    component: lazy(() => import("@/pages/message/MessagePage"), "MessagePage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "agents",
    component: lazy(() => import("@/pages/agents/AgentsPage"), "AgentsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "agents/$agentId/sessions",
    validateSearch: ({ archived }): { archived?: true } => ({
      archived: archived === true || undefined,
    }),
    component: lazy(() => import("@/pages/sessions/SessionsPage"), "SessionsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "projects",
    component: lazy(() => import("@/pages/projects/ProjectsPage"), "ProjectsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "projects/$projectId/memory",
    validateSearch: ({ file }): { file?: string } => ({
      file: typeof file === "string" ? file : undefined,
    }),
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/memory/MemoryPage"), "MemoryPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "projects/$projectId/terminal",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/terminal/TerminalSessionsPage"), "TerminalSessionsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "projects/$projectId/terminal/$engine/$key",
    validateSearch: readRunParams,
    remountDeps: ({ params, search }) => [params, search],
    component: lazy(() => import("@/pages/terminal/TerminalSessionPage"), "TerminalSessionPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "projects/$projectId/allowed",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/allowed/AllowedPage"), "AllowedPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "projects/$projectId/forge",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/forge/ForgePage"), "ForgePage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "schedules",
    validateSearch: ({ ended }): { ended?: true } => ({ ended: ended === true || undefined }),
    component: lazy(() => import("@/pages/schedules/SchedulesPage"), "SchedulesPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "schedules/$scheduleId",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/schedules/SchedulePage"), "SchedulePage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "hooks",
    validateSearch: ({ ended }): { ended?: true } => ({ ended: ended === true || undefined }),
    component: lazy(() => import("@/pages/hooks/HooksPage"), "HooksPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "hooks/$hookId",
    remountDeps: ({ params }) => params,
    component: lazy(() => import("@/pages/hooks/HookPage"), "HookPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "usage",
    validateSearch: readUsageParams,
    component: lazy(() => import("@/pages/usage/UsagePage"), "UsagePage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "machines",
    component: lazy(() => import("@/pages/machines/MachinesPage"), "MachinesPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "people",
    component: lazy(() => import("@/pages/people/PeoplePage"), "PeoplePage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "audit",
    component: lazy(() => import("@/pages/audit/AuditPage"), "AuditPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "settings",
    component: lazy(() => import("@/pages/settings/SettingsPage"), "SettingsPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "settings/slack",
    component: lazy(() => import("@/pages/settings/BridgePage"), "SlackPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "settings/feishu",
    component: lazy(() => import("@/pages/settings/BridgePage"), "FeishuPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "settings/sso",
    component: lazy(() => import("@/pages/settings/SsoPage"), "SsoPage"),
  }),
  createRoute({
    ...inWorkspace,
    path: "terminal",
    component: lazy(() => import("@/pages/sign-in/TerminalPage"), "TerminalPage"),
  }),
] as const;

export const router = createRouter({
  routeTree: root.addChildren([
    signIn,
    welcome,
    join,
    ssoReturn,
    workspace.addChildren([
      conversation.addChildren(panels),
      task.addChildren([runOfTask]),
      ...pages,
    ]),
  ]),
  defaultPreload: "intent",
  defaultPendingComponent: Loading,
  defaultPendingMinMs: 0,
  defaultErrorComponent: AppError,
  defaultNotFoundComponent: NoSuchPage,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
