/** Lists the palette's actions, such as creating a task or changing the theme. */
import { useParams } from "@tanstack/react-router";
import { CheckCheck, Languages, Pencil, Plus, SunMoon } from "lucide-react";
import { useAgentsOpenToMe, useOwnAgents } from "@/entities/agents/queries";
import { useConversations } from "@/entities/conversations/queries";
import { markAllDone } from "@/entities/inbox/actions";
import { changeProfile } from "@/entities/members/actions";
import { useMe } from "@/entities/members/queries";
import NewChannelDialog from "@/features/create-conversation/NewChannelDialog";
import NewDmDialog from "@/features/create-conversation/NewDmDialog";
import { NewTaskDialog } from "@/features/create-task/NewTaskDialog";
import { EditAgentDialog, NewAgentDialog } from "@/features/edit-agent/AgentDialogs";
import { NewHookDialog } from "@/features/edit-hook/HookDialogs";
import { NewScheduleDialog } from "@/features/edit-schedule/ScheduleDialogs";
import { useSetup } from "@/features/get-started/useSetup";
import { LANGUAGE_NAMES } from "@/i18n/locale";
import { THEMES, useTheme } from "@/ui/theme";
import type { Choice } from "./match";
import { useHomeName } from "./navigationChoices";
import { useText } from "./strings";

export function useActionChoices(): Choice[] {
  const t = useText();
  const me = useMe();
  const { theme } = useTheme();
  const language = me.language === "en" ? "zh" : "en";
  const own = useOwnAgents();
  return [
    ...useCreations(),
    ...own.map((agent): Choice => ({
      id: `edit-${agent.id}`,
      leading: <Pencil />,
      label: t("editAgent"),
      detail: `@${agent.handle}`,
      dialog: (onClose) => <EditAgentDialog agent={agent} onClose={onClose} />,
    })),
    { id: "all-done", leading: <CheckCheck />, label: t("allDone"), run: markAllDone },
    ...THEMES.filter((other) => other !== theme).map((other) => ({
      id: other,
      leading: <SunMoon />,
      label: t(other),
      run: () => useTheme.setState({ theme: other }),
    })),
    {
      id: "language",
      leading: <Languages />,
      label: t("language", { name: LANGUAGE_NAMES[language] }),
      aliases: "language chinese 语言 英文",
      run: () => changeProfile({ language }),
    },
  ];
}

function useCreations(): Choice[] {
  const t = useText();
  const nameOf = useHomeName();
  const { machine } = useSetup();
  const { conversationId } = useParams({ strict: false });
  const here = useConversations().find(({ id, archived }) => id === conversationId && !archived);
  const agents = useAgentsOpenToMe();
  const creation = (
    id: "newTask" | "newChannel" | "newDm" | "newAgent" | "newSchedule" | "newHook",
    dialog: Choice["dialog"],
    detail?: string,
  ): Choice => ({ id, leading: <Plus />, label: t(id), dialog, detail });
  return [
    here?.joined &&
      creation(
        "newTask",
        (close) => <NewTaskDialog source={here} onClose={close} />,
        nameOf(here.id),
      ),
    creation("newChannel", (close) => <NewChannelDialog onClose={close} />),
    creation("newDm", (close) => <NewDmDialog onClose={close} />),
    machine && creation("newAgent", (close) => <NewAgentDialog onClose={close} />),
    agents.length > 0 &&
      creation("newSchedule", (close) => <NewScheduleDialog agents={agents} onClose={close} />),
    agents.length > 0 &&
      creation("newHook", (close) => <NewHookDialog agents={agents} onClose={close} />),
  ].filter((choice) => !!choice);
}
