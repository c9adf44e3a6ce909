/** The dialog in which an agent's owner writes its instructions, and its maintainers read them. */
import { useQuery } from "@tanstack/react-query";
import type { Agent } from "@/api";
import { changeAgent } from "@/entities/agents/actions";
import { agentQuery } from "@/entities/agents/queries";
import { useMe } from "@/entities/members/queries";
import { Dialog } from "@/ui/Dialog";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit } from "@/ui/edit/useEdit";
import { AreaField } from "@/ui/fields";
import { Failed, Loading } from "@/ui/states";
import { useSharingText, useText } from "./strings";

interface Props {
  agent: Agent;
  onClose: () => void;
}

export function InstructionsDialog({ agent, onClose }: Props) {
  const t = useSharingText();
  const own = useMe().id === agent.owner_id;
  const { data, error, refetch } = useQuery(agentQuery(agent.id));
  return (
    <Dialog title={t("instructionsTitle", agent)} onClose={onClose}>
      {!data ? (
        error ? (
          <Failed error={error} retry={() => void refetch()} />
        ) : (
          <Loading />
        )
      ) : own ? (
        <InstructionsForm agent={data} onClose={onClose} />
      ) : (
        <p className="wrap-anywhere whitespace-pre-wrap">
          {data.instructions?.trim() ? data.instructions : t("noInstructions")}
        </p>
      )}
    </Dialog>
  );
}

function InstructionsForm({ agent, onClose }: Props) {
  const t = useSharingText();
  const instructions = agent.instructions ?? "";
  const edit = useEdit({ instructions });
  return (
    <EditForm
      edit={edit}
      save={(changes, expected) => changeAgent(agent.id, { ...changes, expected })}
      descriptions={{ instructions: [t("instructions"), instructions] }}
      submit={useText()("save")}
      onDone={onClose}
      onCancel={onClose}
    >
      <AreaField
        {...edit.text("instructions")}
        label={t("instructions")}
        hint={t("instructionsHint")}
        rows={10}
        maxLength={8000}
      />
    </EditForm>
  );
}
