/** What the palette can do. */
import { useParams } from "@tanstack/react-router";
import { CheckCheck, Languages, Pencil, Plus, SunMoon } from "lucide-react";
import { EditAgentDialog, NewAgentDialog } from "@/features/agents/AgentDialogs";
import { useAnsweringAgents, useOwnAgents } from "@/features/agents/queries";
import NewChannelDialog from "@/features/conversations/NewChannelDialog";
import NewDmDialog from "@/features/conversations/NewDmDialog";
import { useConversations } from "@/features/conversations/queries";
import { markAllDone } from "@/features/inbox/actions";
import { changeProfile } from "@/features/members/actions";
import { useMe } from "@/features/members/queries";
import { NewScheduleDialog } from "@/features/schedules/ScheduleDialogs";
import { useSetup } from "@/features/start/setup";
import { NewTaskDialog } from "@/features/tasks/NewTaskDialog";
import { LANGUAGE_NAMES } from "@/i18n/locale";
import { THEMES, useTheme } from "@/ui/theme";
import type { Choice } from "./match";
import { useHomeName } from "./places";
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
      mark: <Pencil />,
      label: t("editAgent"),
      detail: `@${agent.handle}`,
      dialog: (onClose) => <EditAgentDialog agent={agent} onClose={onClose} />,
    })),
    { id: "all-done", mark: <CheckCheck />, label: t("allDone"), run: markAllDone },
    ...THEMES.filter((other) => other !== theme).map((other) => ({
      id: other,
      mark: <SunMoon />,
      label: t(other),
      run: () => useTheme.setState({ theme: other }),
    })),
    {
      id: "language",
      mark: <Languages />,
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
  const agents = useAnsweringAgents();
  const creation = (
    id: "newTask" | "newChannel" | "newDm" | "newAgent" | "newSchedule",
    dialog: Choice["dialog"],
    detail?: string,
  ): Choice => ({ id, mark: <Plus />, label: t(id), dialog, detail });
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
  ].filter((choice) => !!choice);
}
