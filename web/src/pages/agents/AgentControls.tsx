/** What one can do with an agent, from its row. */
import { Blocks, Ellipsis, Forward, NotebookPen, Users } from "lucide-react";
import { useState } from "react";
import type { Agent } from "@/api";
import { changeAgent, resumeAgent } from "@/entities/agents/actions";
import { isOpenTo } from "@/entities/agents/queries";
import { useOpenDm } from "@/entities/conversations/actions";
import { useHasTeammates, useMe } from "@/entities/members/queries";
import { linkToSessions } from "@/entities/sessions/links";
import { EditAgentDialog } from "@/features/edit-agent/AgentDialogs";
import { InstructionsDialog } from "@/features/edit-agent/InstructionsDialog";
import { MaintainersDialog } from "@/features/edit-agent/MaintainersDialog";
import { MoveDialog } from "@/features/move-agent/MoveDialog";
import { ExtensionsDialog } from "@/features/see-extensions/ExtensionsDialog";
import { ActionButton } from "@/ui/ActionButton";
import { Button, ButtonLink } from "@/ui/Button";
import { Menu, MenuItem } from "@/ui/Menu";
import { MenuButton } from "@/ui/MenuButton";
import { useText } from "./strings";

const DIALOGS = {
  edit: EditAgentDialog,
  instructions: InstructionsDialog,
  extensions: ExtensionsDialog,
  maintainers: MaintainersDialog,
  move: MoveDialog,
};

type DialogName = keyof typeof DIALOGS;

export function AgentControls({ agent }: { agent: Agent }) {
  const t = useText();
  const me = useMe();
  const openDm = useOpenDm();
  const [open, setOpen] = useState<DialogName>();
  const Dialog = open && DIALOGS[open];
  const mine = agent.owner_id === me.id;
  return (
    <>
      {mine && <OwnersButtons agent={agent} onEdit={() => setOpen("edit")} />}
      {agent.maintainer_ids.includes(me.id) && (
        <Button variant="quiet" onClick={() => setOpen("instructions")}>
          {t("instructions")}
        </Button>
      )}
      {isOpenTo(agent, me.id) && (
        <ActionButton action={() => openDm([agent.id])}>{t("message")}</ActionButton>
      )}
      {mine && <OwnersMenu agent={agent} open={setOpen} />}
      {Dialog && <Dialog agent={agent} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function OwnersButtons({ agent, onEdit }: { agent: Agent; onEdit: () => void }) {
  const t = useText();
  return (
    <>
      <Button variant="quiet" onClick={onEdit}>
        {t("edit")}
      </Button>
      <ButtonLink {...linkToSessions(agent.id)} variant="quiet">
        {t("sessions")}
      </ButtonLink>
      {agent.stopped && (
        <ActionButton action={() => changeAgent(agent.id, { stopped: false })}>
          {t("start")}
        </ActionButton>
      )}
      {agent.state === "paused" && (
        <ActionButton action={() => resumeAgent(agent.id)}>{t("resume")}</ActionButton>
      )}
    </>
  );
}

function OwnersMenu({ agent, open }: { agent: Agent; open: (name: DialogName) => void }) {
  const t = useText();
  const items = [
    ["instructions", NotebookPen],
    ["extensions", Blocks],
    ...(useHasTeammates() ? ([["maintainers", Users]] as const) : []),
    ["move", Forward],
  ] as const;
  return (
    <MenuButton
      icon={Ellipsis}
      label={t("more", agent)}
      menu={(menuProps) => (
        <Menu {...menuProps}>
          {items.map(([name, icon]) => (
            <MenuItem key={name} icon={icon} onSelect={() => open(name)}>
              {t(name)}
            </MenuItem>
          ))}
        </Menu>
      )}
    />
  );
}
