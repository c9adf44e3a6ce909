/** Shows a command's answer above the composer. It is not a message, and nobody else sees it. */
import { Eye, X } from "lucide-react";
import type { CommandAnswer, Conversation } from "@/api";
import { linkToRunIn } from "@/entities/runs/links";
import { ResumeButton } from "@/features/manage-sessions/ResumeButton";
import { ButtonLink, IconButton } from "@/ui/Button";
import { Markdown } from "@/ui/markdown/Markdown";
import { useText } from "./strings";

interface Props {
  answer: CommandAnswer;
  conversation: Conversation;
  onClose: () => void;
}

export default function CommandAnswerCard({ answer, conversation, onClose }: Props) {
  const t = useText();
  const { id } = conversation;
  const resumable = answer.sessions.filter((each) => !each.current || each.conversation_id !== id);
  return (
    <section aria-label={t("answer")} className="animate-appear rounded-xl border bg-sunken">
      <div className="flex items-center gap-1.5 ps-3 pe-1 pt-1 text-xs text-faint">
        <Eye className="size-3.5" />
        <span className="grow">{t("onlyYou")}</span>
        <IconButton icon={X} label={t("dismiss")} onClick={onClose} />
      </div>
      <div tabIndex={0} className="flex max-h-[35dvh] flex-col gap-2 overflow-y-auto px-3 pb-3">
        <div role="status">
          <Markdown text={answer.text} />
        </div>
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {resumable.map((session) => (
            <ResumeButton key={session.id} session={session} conversationId={id} onDone={onClose}>
              {t("resume", session)}
            </ResumeButton>
          ))}
          {answer.run_id && (
            <ButtonLink {...linkToRunIn({ ...conversation, conversation_id: id }, answer.run_id)}>
              {t("viewRun")}
            </ButtonLink>
          )}
        </div>
      </div>
    </section>
  );
}
