/** A channel's settings dialog: its name, topic and reports, and leaving or archiving it. */
import { useNavigate } from "@tanstack/react-router";
import { Archive, ArchiveRestore, FileText, LogOut } from "lucide-react";
import { useState } from "react";
import type { Conversation } from "@/api";
import { changeChannel, removeMember } from "@/entities/conversations/actions";
import { useConversationNames } from "@/entities/conversations/names";
import { canManage } from "@/entities/conversations/permissions";
import { useMe } from "@/entities/members/queries";
import { ReportsDialog } from "@/features/get-reports/ReportDialogs";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Dialog } from "@/ui/Dialog";
import { EditForm } from "@/ui/edit/EditForm";
import { useEdit, type Save } from "@/ui/edit/useEdit";
import { AS_TYPED, TextField } from "@/ui/fields";
import { useText } from "./strings";

interface Props {
  conversation: Conversation;
  onClose: () => void;
}

export default function ChannelDialog({ conversation: channel, onClose }: Props) {
  const t = useText();
  const manages = canManage(useMe(), channel);
  const [reporting, setReporting] = useState(false);
  const edit = useEdit(channel);
  const save: Save<Conversation> = ({ name, topic }, expected) =>
    changeChannel(channel.id, { name: name?.trim(), topic, expected });
  if (reporting)
    return <ReportsDialog subject={{ conversation_id: channel.id }} onClose={onClose} />;
  return (
    <Dialog title={t("settings")} onClose={onClose}>
      <EditForm
        edit={edit}
        save={save}
        descriptions={{ name: [t("name"), channel.name], topic: [t("topic"), channel.topic] }}
        submit={t("save")}
        onDone={onClose}
        onCancel={onClose}
      >
        <TextField
          {...edit.text("name")}
          {...AS_TYPED}
          label={t("name")}
          disabled={!manages}
          required
          maxLength={80}
        />
        <TextField {...edit.text("topic")} label={t("topic")} maxLength={500} />
      </EditForm>
      <div className="flex flex-wrap gap-2 border-t pt-4">
        <Button icon={FileText} onClick={() => setReporting(true)}>
          {t("reports")}
        </Button>
        {channel.joined && <Leave conversation={channel} onClose={onClose} />}
        {manages && <ArchiveOrRestore conversation={channel} onClose={onClose} />}
      </div>
    </Dialog>
  );
}

function Leave({ conversation: channel }: Props) {
  const t = useText();
  const me = useMe();
  const navigate = useNavigate();
  return (
    <ConfirmButton
      icon={LogOut}
      question={t("leaveQuestion", useConversationNames(channel))}
      consequence={t(channel.private ? "leavePrivate" : "leavePublic")}
      action={() => removeMember(channel, me.id).then(() => navigate({ to: "/channels" }))}
    >
      {t("leave")}
    </ConfirmButton>
  );
}

function ArchiveOrRestore({ conversation: channel, onClose }: Props) {
  const t = useText();
  const names = useConversationNames(channel);
  const toggle = () => changeChannel(channel.id, { archived: !channel.archived }).then(onClose);
  return channel.archived ? (
    <ActionButton icon={ArchiveRestore} action={toggle}>
      {t("restore")}
    </ActionButton>
  ) : (
    <ConfirmButton
      icon={Archive}
      question={t("archiveQuestion", names)}
      consequence={t("archiveConsequence")}
      action={toggle}
    >
      {t("archive")}
    </ConfirmButton>
  );
}
