/** Creates a channel, and opens it. */
import { useNavigate } from "@tanstack/react-router";
import { createChannel } from "@/entities/conversations/actions";
import { Dialog } from "@/ui/Dialog";
import { AS_TYPED, CheckField, TextField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { useText } from "./strings";

export default function NewChannelDialog({ onClose }: { onClose: () => void }) {
  const t = useText();
  const navigate = useNavigate();
  return (
    <Dialog title={t("newChannel")} onClose={onClose}>
      <Form
        submit={t("create")}
        action={(field) =>
          createChannel({
            name: field("name").trim(),
            topic: field("topic"),
            private: field("private") !== "",
          })
        }
        onDone={({ id }) => {
          onClose();
          void navigate({ to: "/c/$conversationId", params: { conversationId: id } });
        }}
        onCancel={onClose}
      >
        <TextField
          name="name"
          label={t("name")}
          hint={t("nameHint")}
          required
          maxLength={80}
          {...AS_TYPED}
        />
        <TextField name="topic" label={t("topic")} maxLength={500} />
        <CheckField name="private" label={t("private")} hint={t("privateHint")} />
      </Form>
    </Dialog>
  );
}
