/**
 * A checklist of the steps to a first reply from an agent. Each is ticked as soon as it is done.
 */
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Agent, Conversation, Engine } from "@/api";
import { changeAgent } from "@/entities/agents/actions";
import { addMember } from "@/entities/conversations/actions";
import { memberIdsQuery, useConversations } from "@/entities/conversations/queries";
import { appendText, useDraft } from "@/entities/drafts/draft";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { MachineRemedy } from "@/entities/machines/MachineRemedy";
import { AddMachine } from "@/features/add-machine/AddMachine";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/Button";
import { Card } from "@/ui/Page";
import { useText } from "./strings";
import { useSetup } from "./useSetup";

export default function Checklist() {
  const t = useText();
  const formats = useFormats();
  const { machine, hasEngine, agent, alternatives } = useSetup();
  const channels = useConversations().filter(
    ({ kind, joined, archived }) => kind === "channel" && joined && !archived,
  );
  const channel = channels.find(({ name }) => name === "general") ?? channels[0];
  const engines = formats.list(
    machine?.engines.map(({ engine, version }) => `${ENGINE_NAMES[engine]} ${version}`) ?? [],
  );
  return (
    <Card>
      <h2 className="font-semibold">{t("title")}</h2>
      <ol className="flex flex-col gap-3">
        <Step number={1} title={t("machine")} done={machine?.online && t("machineDone", machine)}>
          {machine ? (
            <MachineRemedy machine={machine} />
          ) : (
            <div className="flex flex-col items-start gap-2">
              <p className="text-sm text-soft">{t("machineHint")}</p>
              <AddMachine />
            </div>
          )}
        </Step>
        <Step number={2} title={t("engine")} done={hasEngine && t("engineDone", { engines })}>
          {machine?.online && <MachineRemedy machine={machine} />}
        </Step>
        {agent && alternatives.length > 0 ? (
          <Step number={3} title={t("chooseEngine", agent)}>
            <EngineChoice agent={agent} engines={alternatives} />
          </Step>
        ) : (
          <Step number={3} title={t("agent")} done={agent && t("agentDone", agent)}>
            {machine && <ButtonLink to="/agents">{t("goToAgents")}</ButtonLink>}
          </Step>
        )}
        <Step number={4} title={t("ask")}>
          {agent && channel && alternatives.length === 0 && (
            <Suggestion agent={agent} channel={channel} />
          )}
        </Step>
      </ol>
    </Card>
  );
}

interface StepProps {
  number: number;
  title: string;
  /** The text that replaces the title and the instructions once the step is done. */
  done?: string | false;
  children: ReactNode;
}

function Step({ number, title, done, children }: StepProps) {
  const t = useText();
  return (
    <li className="flex gap-3">
      <span
        className={clsx(
          "flex size-5.5 shrink-0 items-center justify-center rounded-full text-xs font-medium",
          done ? "bg-good-wash text-good" : "bg-selected text-soft",
        )}
      >
        {done ? <Check role="img" aria-label={t("done")} className="size-3.5" /> : number}
      </span>
      <div className="min-w-0 grow">
        <p className={clsx("wrap-anywhere", done ? "text-soft" : "font-medium")}>{done || title}</p>
        {!done && <div className="mt-1.5 empty:hidden">{children}</div>}
      </div>
    </li>
  );
}

function EngineChoice({ agent, engines }: { agent: Agent; engines: Engine[] }) {
  const t = useText();
  return (
    <div className="flex flex-wrap gap-2">
      <p className="w-full text-sm text-soft">
        {t("notUsable", { engine: ENGINE_NAMES[agent.engine] })}
      </p>
      {engines.map((engine) => (
        <ActionButton key={engine} action={() => changeAgent(agent.id, { engine })}>
          {t("use", { engine: ENGINE_NAMES[engine] })}
        </ActionButton>
      ))}
    </div>
  );
}

/** Puts a first request in the composer. Sending it, which costs tokens, is left to the person. */
function Suggestion({ agent, channel }: { agent: Agent; channel: Conversation }) {
  const t = useText();
  const navigate = useNavigate();
  const [, changeDraft] = useDraft(channel.id);
  const memberIds = useQuery(memberIdsQuery(channel.id)).data;
  const text = t("suggestion", agent);

  async function prepare() {
    if (!memberIds?.includes(agent.id)) await addMember(channel, agent.id);
    changeDraft((draft) => ({ text: appendText(draft.text, text) }));
    await navigate({ to: "/c/$conversationId", params: { conversationId: channel.id } });
    document.querySelector("textarea")?.focus();
  }

  return (
    <div className="flex items-center gap-3 rounded-lg border bg-sunken p-1.5 ps-3">
      <p className="min-w-0 grow text-sm wrap-anywhere">{text}</p>
      <ActionButton variant="primary" action={prepare}>
        {t("tryIt")}
      </ActionButton>
    </div>
  );
}
