/** The dialogs that create and edit an agent. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Agent, Engine, OpenTo, Permission, Visibility } from "@/api";
import { changeAgent, createAgent } from "@/entities/agents/actions";
import { useAgent } from "@/entities/agents/queries";
import { useMachines } from "@/entities/machines/queries";
import { deactivateMember } from "@/entities/members/actions";
import { projectsQuery } from "@/entities/projects/queries";
import { subscribe } from "@/entities/reports/actions";
import { ActionButton } from "@/ui/ActionButton";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Dialog } from "@/ui/Dialog";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit, type Edit, type Save } from "@/ui/edit/useEdit";
import { AS_TYPED, CheckField, SelectField, TextField } from "@/ui/fields";
import type { FieldReader } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { toast } from "@/ui/toast";
import { EngineField, EngineFields } from "./EngineFields";
import { FIELD_GROUPS, useFieldDescriptions } from "./settings";
import { useText } from "./strings";
import { WakingFields } from "./WakingFields";

const VISIBILITIES: Visibility[] = ["private", "public"];
const OPEN_TO: OpenTo[] = ["owner", "members"];
const PERMISSIONS: Permission[] = ["read_only", "ask", "full"];

type Settings = Pick<Agent, "description" | "permission" | "visibility" | "open_to">;

const DEFAULTS: Settings = {
  description: "",
  permission: "ask",
  visibility: "private",
  open_to: "owner",
};

export function NewAgentDialog({ onClose }: { onClose: () => void }) {
  const t = useText();
  const settings = useEdit(DEFAULTS);
  async function create(field: FieldReader) {
    const { project_id } = await createAgent({
      handle: field("handle").trim(),
      machine_id: field("machine_id"),
      engine: field("engine") as Engine,
      project_id: field("project_id") || null,
      ...settings.values,
    });
    if (field("report")) await subscribe({ project_id }).catch(() => toast(t("reportFailed")));
  }
  return (
    <FormDialog title={t("new")} submit={t("create")} action={create} onClose={onClose}>
      <TextField name="handle" label={t("handle")} hint={t("handleHint")} required {...AS_TYPED} />
      <PlacementFields />
      <SettingsFields edit={settings} />
      <CheckField name="report" label={t("dailyReport")} hint={t("dailyReportHint")} />
    </FormDialog>
  );
}

export function EditAgentDialog({ onClose, ...props }: { agent: Agent; onClose: () => void }) {
  const t = useText();
  const agent = useAgent(props.agent.id) ?? props.agent;
  const edit = useEdit(agent, FIELD_GROUPS);
  const descriptions = useFieldDescriptions(agent);
  const save: Save<Agent> = (changes, expected) =>
    changeAgent(agent.id, { ...changes, display_name: changes.display_name?.trim(), expected });
  return (
    <Dialog title={t("editTitle", agent)} onClose={onClose}>
      <EditForm
        {...{ edit, save, descriptions }}
        submit={t("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        <TextField
          {...edit.text("display_name")}
          label={t("displayName")}
          required
          maxLength={80}
        />
        <SettingsFields edit={edit} />
        <WakingFields edit={edit} />
        <EngineFields edit={edit} />
      </EditForm>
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

/** The fields for a new agent's machine, engine and project. */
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

function SettingsFields({
  edit,
}: {
  edit: Pick<Edit<Settings>, "saved" | "values" | "set" | "text">;
}) {
  const t = useText();
  const isPublic = edit.values.visibility === "public";
  const options = (values: (Visibility | OpenTo | Permission)[]) =>
    values.map((value) => [value, t(value)] as const);
  const choose = (visibility: Visibility) =>
    edit.set({ visibility, open_to: visibility === "public" ? edit.saved.open_to : "owner" });
  return (
    <>
      <TextField {...edit.text("description")} label={t("description")} maxLength={500} />
      <SelectField
        {...edit.text("permission")}
        label={t("permission")}
        hint={t("permissionHint")}
        options={options(PERMISSIONS)}
      />
      <SelectField
        {...edit.text("visibility")}
        label={t("visibility")}
        hint={t(isPublic ? "publicHint" : "privateHint")}
        options={options(VISIBILITIES)}
        onChange={({ target }) => choose(target.value as Visibility)}
      />
      {isPublic && (
        <SelectField {...edit.text("open_to")} label={t("openTo")} options={options(OPEN_TO)} />
      )}
    </>
  );
}
