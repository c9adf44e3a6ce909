/**
 * Shows the dialog that a message's menu or toolbar has opened. It stays open if that row
 * disappears.
 */
import type { Conversation } from "@/api";
import { useInteraction, type MessageDialog } from "@/entities/messages/interaction";
import { DeleteDialog } from "@/features/edit-message/DeleteDialog";
import { DeliveryDialog } from "@/features/inspect-delivery/DeliveryDialog";
import { TaskDialogs } from "@/features/send-to-task/TaskDialogs";
import { QuotesDialog } from "@/features/share-messages/QuotesDialog";
import { ShareDialog } from "@/features/share-messages/ShareDialog";
import GrantsDialog from "@/features/share-with-agents/GrantsDialog";

interface Props {
  dialog: MessageDialog;
  conversation: Conversation;
}

export default function MessageDialogs({ dialog, conversation }: Props) {
  const { setInteraction } = useInteraction();
  const onClose = () => setInteraction({ dialog: undefined });
  switch (dialog.kind) {
    case "share":
      return (
        <ShareDialog
          {...dialog}
          from={conversation}
          onClose={onClose}
          onShared={() => setInteraction({ dialog: undefined, selected: undefined })}
        />
      );
    case "grant":
      return (
        <GrantsDialog
          conversation={conversation}
          personId={dialog.message.author_id}
          onClose={onClose}
        />
      );
    case "delivery":
      return <DeliveryDialog message={dialog.message} onClose={onClose} />;
    case "quotes":
      return <QuotesDialog message={dialog.message} onClose={onClose} />;
    case "delete":
      return <DeleteDialog message={dialog.message} onClose={onClose} />;
    default:
      return <TaskDialogs {...{ dialog, conversation, onClose }} />;
  }
}
