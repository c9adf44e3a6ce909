/** The dialog that moves one's agent to another machine or project. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ApiError, type Agent } from "@/api";
import { moveAgent } from "@/entities/agents/actions";
import { useMachines } from "@/entities/machines/queries";
import { projectsQuery } from "@/entities/projects/queries";
import { SelectField } from "@/ui/fields";
import { FormDialog } from "@/ui/FormDialog";
import { useText } from "./strings";

export function MoveDialog({ agent, onClose }: { agent: Agent; onClose: () => void }) {
  const t = useText();
  const machines = useMachines().filter(({ id, revoked }) => !revoked || id === agent.machine_id);
  const projects = useQuery(projectsQuery).data ?? [];
  const projectsOn = (machineId: string) => projects.filter((p) => p.machine_id === machineId);
  const { machine_id, project_id } = agent;
  // A confirmation holds only for the place that the warning was about.
  const [to, setTo] = useState({ machine_id, project_id, confirm: false });

  function chooseMachine(machineId: string) {
    const repository = projects.find(({ id }) => id === project_id)?.repository;
    const clone = projectsOn(machineId).find((p) => repository && p.repository === repository);
    setTo({ machine_id: machineId, project_id: clone?.id ?? "", confirm: false });
  }

  async function move() {
    try {
      await moveAgent(agent.id, { ...to, project_id: to.project_id || null });
    } catch (error) {
      if (error instanceof ApiError && error.code === "work_stays_behind")
        setTo((now) => (now === to ? { ...to, confirm: true } : now));
      throw error;
    }
  }

  return (
    <FormDialog
      title={t("title", agent)}
      submit={t(to.confirm ? "anyway" : "move")}
      variant={to.confirm ? "danger" : "primary"}
      action={move}
      onClose={onClose}
    >
      <p className="text-soft">{t("keeps")}</p>
      <SelectField
        label={t("machine")}
        value={to.machine_id}
        options={machines.map(({ id, name }) => [id, name])}
        onChange={({ target }) => chooseMachine(target.value)}
      />
      <SelectField
        label={t("project")}
        hint={t("stays")}
        value={to.project_id}
        options={[
          ...projectsOn(to.machine_id).map(({ id, name }) => [id, name] as const),
          ["", t("newProject")],
        ]}
        onChange={({ target }) => setTo({ ...to, project_id: target.value, confirm: false })}
      />
    </FormDialog>
  );
}
