/** Creates a task: on a board, from a thread or a message, or below another task. */
import { useState, type ReactNode } from "react";
import type { Conversation, Message, Priority } from "@/api";
import { newClientId } from "@/api/clientId";
import { useProjectsWithForge } from "@/entities/forges/queries";
import { MessageSnippet } from "@/entities/messages/MessageSnippet";
import { snippetOf } from "@/entities/messages/snippet";
import { createTask } from "@/entities/tasks/actions";
import { BudgetField, readBudget } from "@/entities/tasks/BudgetField";
import { ModelFields, readChoice } from "@/entities/tasks/ModelFields";
import { useBoardMemberOptions } from "@/entities/tasks/options";
import { asProvider, ProviderField } from "@/entities/tasks/ProviderField";
import { useBudgetText, useModelText, usePriorityText } from "@/entities/tasks/strings";
import { Dialog } from "@/ui/Dialog";
import { AreaField, AS_TYPED, SelectField, TextField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { toast } from "@/ui/toast";
import { useOptions } from "@/ui/useOptions";
import { useText } from "./strings";

interface Props {
  /**
   * The conversation that the task comes from. If it is a task's discussion, the new one is a
   * subtask.
   */
  source: Conversation;
  message?: Message;
  onClose: () => void;
}

export function NewTaskDialog({ source, message, onClose }: Props) {
  const t = useText();
  const [client_id] = useState(newClientId);
  const candidates = useBoardMemberOptions(source.home_id);
  const priorities = useOptions(usePriorityText);
  const [firstLine = ""] = message ? snippetOf(message).split("\n") : [];
  const create = (field: FieldReader) =>
    // A thread's root lies in the channel, and a task made from it belongs to the thread.
    createTask(source.id, {
      title: field("title"),
      description: field("description"),
      priority: field("priority") as Priority,
      assignee_id: field("assignee") || null,
      source_message_id: message?.conversation_id === source.id ? message.id : undefined,
      provider: asProvider(field("provider")),
      branch: field("branch").trim() || undefined,
      ...readChoice(field),
      cost_budget: readBudget(field),
      client_id,
    });
  return (
    <Dialog title={t(source.kind === "task" ? "addSubtask" : "newTask")} onClose={onClose}>
      <Form
        submit={t("createTask")}
        action={create}
        onCancel={onClose}
        onDone={(task) => {
          toast(t("created", task));
          onClose();
        }}
      >
        {message && <MessageSnippet message={message} />}
        <TextField
          name="title"
          label={t("title")}
          defaultValue={Array.from(firstLine).slice(0, 100).join("")}
          required
          maxLength={200}
        />
        <AreaField name="description" label={t("description")} />
        <SelectField
          name="assignee"
          label={t("assignee")}
          hint={t("assigneeHint")}
          options={[["", t("nobody")], ...candidates]}
        />
        <SelectField
          name="priority"
          label={t("priority")}
          options={priorities}
          defaultValue="normal"
        />
        <ProviderField name="provider" inherits={source.kind === "task"} />
        <Folded title={useModelText()("both")}>
          <ModelFields />
        </Folded>
        <Folded title={useBudgetText()("set")}>
          <BudgetField />
        </Folded>
        {source.kind !== "task" && <BranchField />}
      </Form>
    </Dialog>
  );
}

function BranchField() {
  const t = useText();
  if (useProjectsWithForge().length === 0) return null;
  return (
    <Folded title={t("onBranch")}>
      <TextField
        name="branch"
        label={t("branch")}
        hint={t("branchHint")}
        maxLength={250}
        {...AS_TYPED}
      />
    </Folded>
  );
}

function Folded({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details onToggle={({ currentTarget }) => currentTarget.querySelector("input")?.focus()}>
      <summary className="cursor-pointer content-center text-sm text-faint in-open:mb-2 pointer-coarse:min-h-11">
        {title}
      </summary>
      {children}
    </details>
  );
}
