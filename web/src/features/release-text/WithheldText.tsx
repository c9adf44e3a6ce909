/** Shows a stranger's text that no agent has read, with what its project's owner can do with it. */
import { useNavigate } from "@tanstack/react-router";
import { EyeOff, Lock, Quote } from "lucide-react";
import { useState } from "react";
import type { Message } from "@/api";
import { followsForge } from "@/entities/branches/pulls";
import { useBranches } from "@/entities/branches/queries";
import { readUnderSeal, releaseText } from "@/entities/forges/actions";
import { useMe } from "@/entities/members/queries";
import { linkToTask } from "@/entities/tasks/links";
import { useTask } from "@/entities/tasks/queries";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { CheckField } from "@/ui/fields";
import { FormDialog } from "@/ui/FormDialog";
import { revealHidden } from "@/ui/revealHidden";
import { useText } from "./strings";

interface Props {
  message: Message;
}

export function WithheldText({ message, taskId }: Props & { taskId: string }) {
  const t = useText();
  const me = useMe();
  const task = useTask(taskId);
  const branches = useBranches(taskId).all;
  // Its copy for the agent follows in the history.
  if (message.notice === "released")
    return (
      <details>
        <summary className="cursor-pointer content-center text-sm text-faint pointer-coarse:min-h-11">
          {t("released")}
        </summary>
        <WholeText message={message} />
      </details>
    );
  return (
    <div className="my-1 flex flex-col gap-2">
      <p className="flex items-center gap-1.5 text-sm font-medium text-warn">
        <EyeOff />
        {t("withheld")}
      </p>
      <WholeText message={message} />
      {task && followsForge(task, branches, me.id) && <Actions message={message} />}
    </div>
  );
}

/** Plain text, since Markdown could keep from a person a part that an agent would read. */
function WholeText({ message: { text } }: Props) {
  return text && <Code code={revealHidden(text)} wrap capped />;
}

function Actions({ message }: Props) {
  const t = useText();
  const navigate = useNavigate();
  const [releasing, setReleasing] = useState(false);
  const read = async () => navigate(linkToTask((await readUnderSeal(message.id)).id));
  return (
    <>
      <div className="flex flex-wrap gap-1.5">
        <Button icon={Quote} onClick={() => setReleasing(true)}>
          {t("release")}
        </Button>
        <ActionButton icon={Lock} action={read}>
          {t("sealed")}
        </ActionButton>
      </div>
      <p className="text-xs text-faint">{t("sealedHint")}</p>
      {releasing && <ReleaseDialog message={message} onClose={() => setReleasing(false)} />}
    </>
  );
}

function ReleaseDialog({ message, onClose }: Props & { onClose: () => void }) {
  const t = useText();
  const who = message.outsider?.name ?? "";
  const isOpening = message.entry?.action === "forge_opened";
  return (
    <FormDialog
      title={t("releaseQuestion", { who })}
      submit={t("releaseNow")}
      action={(field) => releaseText(message.id, { trusted: field("trusted") !== "" })}
      onClose={onClose}
    >
      <p className="text-soft">{t(isOpening ? "becomesBrief" : "consequence", { who })}</p>
      {message.text && <Code code={revealHidden(message.text)} wrap />}
      <CheckField name="trusted" label={t("trust")} hint={t("trustHint")} />
    </FormDialog>
  );
}
