/** Asks before it deletes a message. */
import type { Message } from "@/api";
import { deleteMessage } from "@/entities/messages/actions";
import { MessageGlimpse } from "@/entities/messages/MessagePreview";
import { useText } from "@/entities/messages/strings";
import { FormDialog } from "@/ui/FormDialog";

export function DeleteDialog({ message, onClose }: { message: Message; onClose: () => void }) {
  const t = useText();
  return (
    <FormDialog
      title={t("deleteQuestion")}
      submit={t("delete")}
      look="danger"
      action={() => deleteMessage(message)}
      onClose={onClose}
    >
      <MessageGlimpse message={message} />
      <p className="text-soft">{t("deleteConsequence")}</p>
    </FormDialog>
  );
}
