/** The page that lists every agent in the workspace, and where one creates and edits one's own. */
import { Bot, Plus } from "lucide-react";
import { useState } from "react";
import type { Agent } from "@/api";
import { AgentStatus, MachineStatus } from "@/entities/agents/AgentStatus";
import { useAgents } from "@/entities/agents/queries";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { useMachines } from "@/entities/machines/queries";
import { reactivateMember } from "@/entities/members/actions";
import { Avatar } from "@/entities/members/Avatar";
import { useHandles, useMe, useMembers } from "@/entities/members/queries";
import { NewAgentDialog } from "@/features/edit-agent/AgentDialogs";
import { ActionButton } from "@/ui/ActionButton";
import { Badge } from "@/ui/badges";
import { Button, ButtonLink } from "@/ui/Button";
import { Page, Row, Rows, Section } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { AgentControls } from "./AgentControls";
import { useText } from "./strings";

export function AgentsPage() {
  const t = useText();
  const me = useMe();
  const [creating, setCreating] = useState(false);
  const hasMachine = useMachines().some(({ revoked }) => !revoked);
  const agents = useAgents().toSorted((a, b) => Number(b.active) - Number(a.active));
  const own = agents.filter(({ owner_id }) => owner_id === me.id);
  const others = agents.filter(({ owner_id, active }) => owner_id !== me.id && active);
  const nextStep = hasMachine ? (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      {t("new")}
    </Button>
  ) : (
    <ButtonLink to="/machines" variant="primary">
      {t("addMachine")}
    </ButtonLink>
  );
  return (
    <Page title={t("agents")} actions={own.length > 0 && nextStep}>
      {own.length > 0 ? (
        <Section title={t("yours")} text={t("yoursHint")}>
          <AgentRows agents={own} />
        </Section>
      ) : (
        <Empty icon={Bot} title={t("none")} text={t(hasMachine ? "noneHint" : "noMachineHint")}>
          {nextStep}
        </Empty>
      )}
      {others.length > 0 && (
        <Section title={t("others")}>
          <AgentRows agents={others} />
        </Section>
      )}
      {creating && <NewAgentDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}

function AgentRows({ agents }: { agents: Agent[] }) {
  const t = useText();
  const members = useMembers();
  return (
    <Rows>
      {agents.map((agent) => (
        <Row
          key={agent.id}
          leading={<Avatar member={members.get(agent.id)} />}
          title={<AgentTitle agent={agent} />}
          detail={<AgentFacts agent={agent} />}
        >
          {agent.active ? (
            <AgentControls agent={agent} />
          ) : (
            <ActionButton action={() => reactivateMember(agent.id)}>{t("reactivate")}</ActionButton>
          )}
        </Row>
      ))}
    </Rows>
  );
}

function AgentTitle({ agent }: { agent: Agent }) {
  const t = useText();
  return (
    <>
      {agent.display_name}
      {agent.visibility === "public" && <Badge>{t("publicBadge")}</Badge>}
      {agent.open_to === "members" && <Badge>{t("openBadge")}</Badge>}
      {agent.sealed && <Badge>{t("sealedBadge")}</Badge>}
      {!agent.auto_wake && <Badge tone="warn">{t("autoWakeOff")}</Badge>}
      {agent.active ? <AgentStatus agent={agent} /> : <Badge tone="warn">{t("deactivated")}</Badge>}
    </>
  );
}

function AgentFacts({ agent }: { agent: Agent }) {
  const t = useText();
  const me = useMe();
  const owner = useMembers().get(agent.owner_id);
  const ownedBy = owner && owner.id !== me.id && t("ownedBy", owner);
  const people = useHandles()(agent.maintainer_ids);
  const maintainedBy = people && t("maintainedBy", { people });
  return (
    <>
      {agent.description && <p className="text-soft">{agent.description}</p>}
      <div className="flex flex-wrap items-center gap-x-3 text-xs">
        {[`@${agent.handle}`, ENGINE_NAMES[agent.engine], agent.model, ownedBy, maintainedBy]
          .filter(Boolean)
          .join(" · ")}
        {agent.active && <MachineStatus agent={agent} />}
      </div>
    </>
  );
}
