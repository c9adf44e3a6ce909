/** The dialogs that create and edit a hook. */
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import type { Agent, Hook, RevealedHook } from "@/api";
import { chosenHome } from "@/entities/conversations/options";
import { changeHook, createHook } from "@/entities/hooks/actions";
import { filterOf } from "@/entities/hooks/filter";
import { PlaceFields } from "@/features/edit-brief/fields";
import { BLANK, useBriefEdit } from "@/features/edit-brief/useBriefEdit";
import { Dialog } from "@/ui/Dialog";
import { EditForm, type FieldDescriptions } from "@/ui/edit/EditForm";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { Form, type FieldReader } from "@/ui/Form";
import { HookBriefFields, HookFields, valuesOf, type HookValues } from "./HookFields";
import { SecretsDialog } from "./SecretsDialog";
import { useText } from "./strings";

const FILTER = ["events", "fields", "unless"] as const;
const NEW = valuesOf({ brief: BLANK, filter: {}, opens_task: false, signature: null });

export function NewHookDialog({ agents, onClose }: { agents: Agent[]; onClose: () => void }) {
  const t = useText();
  const navigate = useNavigate();
  const [agentId, setAgentId] = useState(agents[0]?.id ?? "");
  const [made, setMade] = useState<RevealedHook>();
  const edit = useEdit(NEW);

  async function create(field: FieldReader) {
    const { opens_task, signature, signing_secret, events, fields, unless, ...brief } = edit.values;
    return createHook({
      agent_id: agentId,
      conversation_id: await chosenHome(field("conversation"), agentId),
      brief,
      opens_task,
      filter: filterOf({ events, fields, unless }),
      ...signing({ signature, signing_secret }),
    });
  }
  function open({ id }: Hook) {
    onClose();
    void navigate({ to: "/hooks/$hookId", params: { hookId: id } });
  }

  if (made) return <SecretsDialog hook={made} onClose={() => open(made)} />;
  return (
    <Dialog title={t("new")} onClose={onClose}>
      <Form submit={t("create")} action={create} onDone={setMade} onCancel={onClose}>
        <HookBriefFields edit={edit} />
        <PlaceFields agents={agents} agentId={agentId} onChange={setAgentId} />
        <HookFields edit={edit} />
      </Form>
    </Dialog>
  );
}

interface EditProps {
  hook: Hook;
  onNewSecret: (hook: RevealedHook) => void;
  onClose: () => void;
}

export function EditHookDialog({ hook, onNewSecret, onClose }: EditProps) {
  const t = useText();
  const edit = useEdit(valuesOf(hook), [FILTER, ["signature", "signing_secret"]]);
  const brief = useBriefEdit(hook, edit.isTouched);

  const save: Save<HookValues> = async (changes, expected) => {
    const rewriting = brief.toSave(changes, expected);
    const refilters = "events" in changes;
    const saved = await changeHook(hook.id, {
      brief: rewriting.brief,
      opens_task: changes.opens_task,
      ...(refilters && { filter: filterOf(edit.values) }),
      ...("signature" in changes && signing(edit.values)),
      expected: {
        ...rewriting.expected,
        ...(refilters && { filter: filterOf({ ...edit.saved, ...expected }) }),
        ...("signature" in changes && { signature: expected.signature || null }),
      },
    });
    if (saved.signing_secret) onNewSecret(saved);
  };
  const descriptions: FieldDescriptions<HookValues> = {
    ...brief.descriptions,
    ...Object.fromEntries(FILTER.map((part) => [part, [t(part), edit.saved[part]]])),
    signature: [t("signature"), t(hook.signature ?? "unsigned")],
  };
  return (
    <Dialog title={t("editTitle")} onClose={onClose}>
      <EditForm
        {...{ edit, save, descriptions }}
        submit={t("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        {brief.warning}
        <HookBriefFields edit={edit} />
        <HookFields edit={edit} />
      </EditForm>
    </Dialog>
  );
}

function signing({ signature, signing_secret }: Pick<HookValues, "signature" | "signing_secret">) {
  return signature ? { signature, signing_secret: signing_secret || null } : { signature: null };
}
