/** The chips for what goes with a draft: the agents that it asks, and its files. */
import { Bot, FileText, Image, LoaderCircle, X } from "lucide-react";
import type { Draft } from "@/entities/drafts/draft";
import { useMembers } from "@/entities/members/queries";
import { IconButton } from "@/ui/Button";
import { useText } from "./strings";

const CHIP = "flex h-control max-w-60 items-center gap-1.5 rounded-md bg-selected ps-2 text-sm";

interface Props {
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}

export function DraftChips({ draft: { askAgentIds, attachments, uploading }, onChange }: Props) {
  const t = useText();
  const members = useMembers();
  return (
    <ul className="mb-1.5 flex max-h-28 flex-wrap gap-1.5 overflow-y-auto empty:hidden">
      {askAgentIds.map((id, index) => {
        const name = `@${members.get(id)?.handle ?? ""}`;
        return (
          <li key={id} className={CHIP}>
            <Bot className="text-accent" />
            <span className="truncate">{t("asking", { name })}</span>
            <IconButton
              icon={X}
              label={t("remove", { name })}
              onClick={() => onChange({ askAgentIds: askAgentIds.toSpliced(index, 1) })}
            />
          </li>
        );
      })}
      {attachments.map(({ id, name, image }, index) => (
        <li key={id} className={CHIP}>
          {image ? <Image /> : <FileText />}
          <span className="truncate">{name}</span>
          <IconButton
            icon={X}
            label={t("remove", { name })}
            onClick={() => onChange({ attachments: attachments.toSpliced(index, 1) })}
          />
        </li>
      ))}
      {uploading.map(({ name }, index) => (
        <li key={index} className={CHIP}>
          <LoaderCircle className="animate-spin" />
          <span className="truncate pe-2 text-faint">{t("uploading", { name })}</span>
        </li>
      ))}
    </ul>
  );
}
