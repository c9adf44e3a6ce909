/** Creating an agent, and changing one. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Agent, Engine, OpenTo, Permission, Visibility } from "@/api";
import { projectsQuery, useMachines } from "@/features/machines/queries";
import { deactivateMember } from "@/features/members/actions";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Dialog } from "@/ui/Dialog";
import { SelectField, TextField } from "@/ui/fields";
import { Form, type Fields } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { changeAgent, createAgent } from "./actions";
import { EngineField, EngineFields, engineSettingsIn } from "./EngineFields";
import { useText } from "./strings";
import { WakingFields, wakingIn } from "./WakingFields";

const VISIBILITIES: Visibility[] = ["private", "public"];
const OPEN_TO: OpenTo[] = ["owner", "members"];
const PERMISSIONS: Permission[] = ["read_only", "ask", "full"];

export function NewAgentDialog({ onClose }: { onClose: () => void }) {
  const t = useText();
  const create = (field: Fields) =>
    createAgent({
      handle: field("handle").trim(),
      machine_id: field("machine_id"),
      engine: field("engine") as Engine,
      project_id: field("project_id") || null,
      ...settingsIn(field),
    });
  return (
    <FormDialog title={t("new")} submit={t("create")} action={create} onClose={onClose}>
      <TextField
        name="handle"
        label={t("handle")}
        hint={t("handleHint")}
        required
        autoCapitalize="none"
      />
      <PlacementFields />
      <SettingsFields />
    </FormDialog>
  );
}

export function EditAgentDialog({ agent, onClose }: { agent: Agent; onClose: () => void }) {
  const t = useText();
  const save = (field: Fields) =>
    changeAgent(agent.id, {
      display_name: field("display_name").trim(),
      ...settingsIn(field),
      ...wakingIn(field),
      ...engineSettingsIn(field),
    });
  return (
    <Dialog title={t("editTitle", agent)} onClose={onClose}>
      <Form submit={t("save")} action={save} onDone={onClose} onCancel={onClose}>
        <TextField
          name="display_name"
          label={t("displayName")}
          defaultValue={agent.display_name}
          required
          maxLength={80}
        />
        <SettingsFields agent={agent} />
        <WakingFields agent={agent} />
        <EngineFields agent={agent} />
      </Form>
      <div className="flex flex-wrap gap-2 border-t pt-4">
        {!agent.stopped && (
          <ActionButton
            title={t("stopHint")}
            action={() => changeAgent(agent.id, { stopped: true }).then(onClose)}
          >
            {t("stop")}
          </ActionButton>
        )}
        <ConfirmButton
          question={t("deactivateQuestion", agent)}
          consequence={t("deactivateConsequence")}
          action={() => deactivateMember(agent.id)}
        >
          {t("deactivate")}
        </ConfirmButton>
      </div>
    </Dialog>
  );
}

/** Where the agent runs, which is fixed once it exists. */
function PlacementFields() {
  const t = useText();
  const machines = useMachines().filter(({ revoked }) => !revoked);
  const [machineId, setMachineId] = useState(machines[0]?.id);
  const projects =
    useQuery(projectsQuery).data?.filter(({ machine_id }) => machine_id === machineId) ?? [];
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          name="machine_id"
          label={t("machine")}
          options={machines.map(({ id, name }) => [id, name])}
          onChange={(event) => setMachineId(event.target.value)}
        />
        <EngineField key={machineId} machineId={machineId} />
      </div>
      <SelectField
        name="project_id"
        label={t("project")}
        hint={t("projectHint")}
        options={[["", t("newProject")], ...projects.map(({ id, name }) => [id, name] as const)]}
      />
    </>
  );
}

function SettingsFields({ agent }: { agent?: Agent }) {
  const t = useText();
  const [visibility, setVisibility] = useState<string>(agent?.visibility ?? "private");
  const options = (values: (Visibility | OpenTo | Permission)[]) =>
    values.map((value) => [value, t(value)] as const);
  return (
    <>
      <TextField
        name="description"
        label={t("description")}
        defaultValue={agent?.description}
        maxLength={500}
      />
      <SelectField
        name="permission"
        label={t("permission")}
        hint={t("permissionHint")}
        options={options(PERMISSIONS)}
        defaultValue={agent?.permission ?? "ask"}
      />
      <SelectField
        name="visibility"
        label={t("visibility")}
        hint={t(visibility === "public" ? "publicHint" : "privateHint")}
        options={options(VISIBILITIES)}
        value={visibility}
        onChange={(event) => setVisibility(event.target.value)}
      />
      {visibility === "public" && (
        <SelectField
          name="open_to"
          label={t("openTo")}
          options={options(OPEN_TO)}
          defaultValue={agent?.open_to}
        />
      )}
    </>
  );
}

function settingsIn(field: Fields) {
  return {
    description: field("description"),
    permission: field("permission") as Permission,
    visibility: field("visibility") as Visibility,
    open_to: (field("open_to") || "owner") as OpenTo,
  };
}
