/** Edits a message's text in place. */
import { useEffect, useRef, type KeyboardEvent } from "react";
import type { Message } from "@/api";
import { editMessage } from "@/entities/messages/actions";
import { useInteraction } from "@/entities/messages/interaction";
import { isComposing } from "@/ui/device";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { useFocusReturn } from "@/ui/focus";
import { isSendKey, TextBox } from "@/ui/TextBox";
import { useText } from "./strings";

export default function MessageEditor({ message }: { message: Message }) {
  const t = useText();
  const { setInteraction } = useInteraction();
  const edit = useEdit(message);
  const box = useRef<HTMLTextAreaElement>(null);
  const returnFocus = useFocusReturn();
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);

  function close() {
    box.current?.blur();
    returnFocus();
    setInteraction(({ editingId }) => (editingId === message.id ? { editingId: undefined } : {}));
  }

  const save: Save<Message> = async (_, expected) => {
    const text = edit.values.text.trimEnd();
    if (text !== message.text) await editMessage(message.id, { text, expected });
  };

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") close();
    else if (isSendKey(event)) box.current?.form?.requestSubmit();
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative z-10 my-1 *:gap-2">
      <EditForm
        edit={edit}
        save={save}
        descriptions={{ text: [t("text"), message.text] }}
        submit={t("save")}
        onDone={close}
        onCancel={close}
      >
        <div className="flex rounded-lg border border-accent/60 bg-raised px-2.5 py-0.5">
          <TextBox
            ref={box}
            aria-label={t("editing")}
            {...edit.text("text")}
            onKeyDown={onKeyDown}
          />
        </div>
        <p className="text-xs text-faint sm:absolute sm:bottom-2">{t("editHint")}</p>
      </EditForm>
    </div>
  );
}
