/** The box in which a person writes and sends a message. */
import { ArrowUp, Bot, ListTodo, Paperclip } from "lucide-react";
import { lazy, useEffect, useRef, useState, type ClipboardEvent, type KeyboardEvent } from "react";
import type { Conversation } from "@/api";
import { useAgentsIn } from "@/entities/agents/queries";
import { useAttach, useDraft } from "@/entities/drafts/draft";
import { MentionPicker } from "@/features/pick-mention/MentionPicker";
import { useMentionPicker } from "@/features/pick-mention/useMentionPicker";
import { useCommandPicker } from "@/features/use-command/useCommandPicker";
import { IconButton } from "@/ui/Button";
import { isComposing, isTouchScreen } from "@/ui/device";
import { Lazy } from "@/ui/Lazy";
import { MenuButton } from "@/ui/MenuButton";
import { Note } from "@/ui/Note";
import { isSendKey, TextBox } from "@/ui/TextBox";
import { DraftChips } from "./DraftChips";
import { useText } from "./strings";
import { useSending } from "./useSending";

const AskAgentMenu = lazy(() => import("./AskAgentMenu"));
const BroadcastDialog = lazy(() => import("./BroadcastDialog"));
const CommandAnswerCard = lazy(() => import("@/features/use-command/CommandAnswerCard"));
const CommandPicker = lazy(() => import("@/features/use-command/CommandPicker"));
const TaskMenu = lazy(() => import("@/features/send-to-task/TaskMenu"));
const DraftTask = lazy(() => import("@/features/send-to-task/DraftTask"));
const DraftHints = lazy(() => import("./DraftHints"));

interface Props {
  conversation: Conversation;
  prompt: string;
  onSend: () => void;
  onEditLast: () => void;
}

export function Composer({ conversation, prompt, onSend, onEditLast }: Props) {
  const t = useText();
  const box = useRef<HTMLTextAreaElement>(null);
  const [draft, change] = useDraft(conversation.id);
  const attach = useAttach(conversation.id);
  const picker = useMentionPicker(conversation, box, draft.text, (text) => change({ text }));
  const commands = useCommandPicker(draft.text, (text) => change({ text }));
  const { hasInteracted, watch } = useHasInteracted();
  const hasAgents = useAgentsIn(conversation.home_id).length > 0;
  const sending = useSending(conversation, () => {
    box.current?.focus();
    onSend();
  });
  const { answer, refusal, dismiss } = sending.command;

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent) || picker.takeKey(event) || commands.takeKey(event)) return;
    if (isSendKey(event)) sending.submit();
    else if (event.key === "Escape" && (answer ?? refusal)) dismiss();
    else if (event.key === "ArrowUp" && draft.text === "") onEditLast();
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent) {
    // Office programs add a picture of the text that was copied. The text is what is meant.
    const { files, types } = event.clipboardData;
    if (files.length === 0 || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    attach(files);
  }

  return (
    <>
      <Lazy>{answer && <CommandAnswerCard {...{ answer, conversation }} onClose={dismiss} />}</Lazy>
      {refusal && <Note tone="bad" text={refusal} />}
      {draft.problem && <Note tone="bad" text={draft.problem} />}
      {sending.tooLong && <Note tone="bad" text={sending.tooLong} />}
      <Lazy>
        {hasInteracted && !sending.tooLong && !commands.isCommandDraft && (
          <DraftHints conversation={conversation} onSend={onSend} />
        )}
      </Lazy>
      <div
        {...watch}
        className="relative rounded-xl border border-line-strong bg-raised p-1.5 shadow-control transition-colors focus-within:border-accent/60 pointer-coarse:p-0.5"
      >
        <MentionPicker picker={picker} />
        <Lazy>{commands.active && <CommandPicker {...commands} />}</Lazy>
        <Lazy>
          {(draft.via ?? draft.refersToId) && <DraftTask draft={draft} onChange={change} />}
        </Lazy>
        <DraftChips draft={draft} onChange={change} />
        <div className="flex items-end gap-1">
          <AttachButton onFiles={attach} />
          <TextBox
            ref={box}
            value={draft.text}
            aria-label={prompt}
            placeholder={prompt}
            autoFocus={!isTouchScreen()}
            readOnly={sending.checking}
            onChange={(event) => change({ text: event.target.value })}
            onKeyDown={onKeyDown}
            onPaste={onPaste}
            {...picker.boxProps}
            {...commands.boxProps}
          />
          {conversation.kind !== "task" && (
            <MenuButton
              icon={ListTodo}
              label={t("tasks")}
              menu={(menuProps) => <TaskMenu conversation={conversation} {...menuProps} />}
            />
          )}
          {hasAgents && (
            <MenuButton
              icon={Bot}
              label={t("askAgent")}
              menu={(menuProps) => (
                <AskAgentMenu conversation={conversation} box={box} {...menuProps} />
              )}
            />
          )}
          <IconButton
            variant="primary"
            icon={ArrowUp}
            label={t("send")}
            busy={sending.checking}
            disabled={!sending.ready}
            onClick={sending.submit}
          />
        </div>
      </div>
      <Lazy>{sending.broadcast && <BroadcastDialog {...sending.broadcast} />}</Lazy>
    </>
  );
}

/**
 * Tracks whether the person has clicked, typed in or focused the composer. Its own autofocus does
 * not count.
 */
function useHasInteracted() {
  const [hasInteracted, setHasInteracted] = useState(false);
  const opened = useRef(false);
  useEffect(() => {
    opened.current = true;
  }, []);
  const noteInteraction = () => setHasInteracted(opened.current);
  return {
    hasInteracted,
    watch: {
      onFocus: noteInteraction,
      onClick: noteInteraction,
      onInput: noteInteraction,
      onKeyDown: noteInteraction,
    },
  };
}

function AttachButton({ onFiles }: { onFiles: (files: Iterable<File>) => void }) {
  const t = useText();
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={Paperclip} label={t("attach")} onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles(target.files ?? []);
          // So that choosing the same file again counts as a change.
          target.value = "";
        }}
      />
    </>
  );
}
