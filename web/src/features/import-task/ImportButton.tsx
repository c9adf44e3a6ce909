/** Makes a task of an issue or a pull request, for one of the person's agents on a board. */
import { useNavigate } from "@tanstack/react-router";
import { Import } from "lucide-react";
import { useState } from "react";
import type { Agent, Imported } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import { importTask } from "@/entities/forges/actions";
import { useProjectsWithForge } from "@/entities/forges/queries";
import { linkToTask } from "@/entities/tasks/links";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { SelectField, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

export function ImportButton({ homeId }: { homeId: string }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  const projectIds = useProjectsWithForge();
  const agents = useAgentsIn(homeId).filter(({ project_id }) => projectIds.includes(project_id));
  if (agents.length === 0) return null;
  return (
    <>
      <Button icon={Import} aria-label={t("import")} onClick={() => setOpen(true)}>
        <span className="max-sm:hidden">{t("import")}</span>
      </Button>
      {open && <ImportDialog {...{ homeId, agents }} onClose={() => setOpen(false)} />}
    </>
  );
}

function ImportDialog(props: { homeId: string; agents: Agent[]; onClose: () => void }) {
  const t = useText();
  const navigate = useNavigate();
  const submit = (field: FieldReader) =>
    importTask(props.homeId, { url: field("url").trim(), agent_id: field("agent") });
  function show({ task, is_new, withheld_id }: Imported) {
    if (!is_new || withheld_id) toast(t(is_new ? "withheld" : "already"));
    void navigate(linkToTask(task.id, withheld_id ?? undefined));
  }
  return (
    <Dialog title={t("title")} onClose={props.onClose}>
      <Form submit={t("import")} action={submit} onDone={show} onCancel={props.onClose}>
        <TextField name="url" type="url" label={t("url")} hint={t("urlHint")} required />
        <SelectField
          name="agent"
          label={t("agent")}
          hint={t("agentHint")}
          options={props.agents.map(({ id, handle }) => [id, `@${handle}`])}
        />
      </Form>
    </Dialog>
  );
}
