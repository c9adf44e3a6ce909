/**
 * The bar below the composer in a DM with one's agent, which shows the current session and its
 * mode.
 */
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ChevronDown, History } from "lucide-react";
import type { Agent, Mode } from "@/api";
import { changeSession, startSession } from "@/entities/sessions/actions";
import { linkToSessions } from "@/entities/sessions/links";
import { asMode, useModeOptions } from "@/entities/sessions/modes";
import { sessionsQuery } from "@/entities/sessions/queries";
import { useModeText } from "@/entities/sessions/strings";
import { useAction } from "@/ui/useAction";
import { useText } from "./strings";

export default function SessionBar({ agent, dmId }: { agent: Agent; dmId: string }) {
  const t = useText();
  const modeText = useModeText();
  const sessions = useQuery(sessionsQuery({ agentId: agent.id, archived: false })).data?.items;
  const session = sessions?.find((each) => each.current && each.conversation_id === dmId);
  const modes = useModeOptions(
    agent.mode ? t("agentsMode", { mode: modeText(agent.mode) }) : t("defaultMode"),
  );
  const { mutate, isPending, variables } = useAction((mode: Mode | null) =>
    session
      ? changeSession(session.id, { mode })
      : startSession(dmId, { agent_id: agent.id, mode }),
  );
  const shown = (isPending ? variables : session?.mode) ?? "";
  if (!sessions) return null;
  return (
    <>
      <Link
        {...linkToSessions(agent.id)}
        className="flex h-control min-w-0 items-center gap-1.5 rounded-md px-1.5 hover:bg-selected"
      >
        <History className="size-3.5" />
        <span className="shrink-0 font-medium">
          {session ? t("numbered", session) : t("sessions")}
        </span>
        <span className="truncate">{session?.title}</span>
      </Link>
      {/* The list itself lies unseen over its label, which is then only as wide as its words. */}
      <span className="relative flex h-control shrink-0 items-center gap-1 rounded-md px-1.5 outline-accent hover:bg-selected has-focus-visible:outline-2">
        <span aria-hidden>{modes.find(([value]) => value === shown)?.[1]}</span>
        <ChevronDown className="size-3.5" />
        <select
          aria-label={t("mode")}
          value={shown}
          onChange={({ target }) => mutate(asMode(target.value))}
          className="absolute inset-0 size-full cursor-pointer bg-surface text-base text-ink opacity-0 pointer-coarse:text-lg"
        >
          {modes.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </span>
    </>
  );
}
