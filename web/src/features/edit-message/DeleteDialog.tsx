/** Asks before it deletes a message. */
import type { Message } from "@/api";
import { deleteMessage } from "@/entities/messages/actions";
import { MessageSnippet } from "@/entities/messages/MessageSnippet";
import { FormDialog } from "@/ui/FormDialog";
import { useText } from "./strings";

export function DeleteDialog({ message, onClose }: { message: Message; onClose: () => void }) {
  const t = useText();
  return (
    <FormDialog
      title={t("deleteQuestion")}
      submit={t("delete")}
      variant="danger"
      action={() => deleteMessage(message)}
      onClose={onClose}
    >
      <MessageSnippet message={message} />
      <p className="text-soft">{t("deleteConsequence")}</p>
    </FormDialog>
  );
}
