/** One session in its agent's list, with its menu. */
import { Archive, Ellipsis, Forward, GitFork, Pencil, SquareTerminal } from "lucide-react";
import { useState, type ComponentType } from "react";
import type { Session } from "@/api";
import { ConversationLink } from "@/entities/conversations/ConversationLink";
import { ENGINE_NAMES } from "@/entities/machines/engines";
import { changeSession, forkSession } from "@/entities/sessions/actions";
import { useModeText } from "@/entities/sessions/strings";
import { useFormats } from "@/i18n/formats";
import { ActionButton } from "@/ui/ActionButton";
import { Badge, Status } from "@/ui/badges";
import { plainText } from "@/ui/markdown/plainText";
import { Menu, MenuDivider, MenuItem } from "@/ui/Menu";
import { MenuButton } from "@/ui/MenuButton";
import { Row } from "@/ui/Page";
import { useAction } from "@/ui/useAction";
import { ResumeButton } from "./ResumeButton";
import { EditSessionDialog, MoveSessionDialog, TerminalDialog } from "./SessionDialogs";
import { useText } from "./strings";

interface Props {
  session: Session;
}

export function SessionRow({ session }: Props) {
  const t = useText();
  const modeText = useModeText();
  const { id, number, title, current, mode, state, archived } = session;
  return (
    <Row
      leading={<span className="w-5 self-start text-end text-faint tabular-nums">{number}</span>}
      title={
        <>
          {title || t("untitled")}
          {current && <Badge tone="accent">{t("current")}</Badge>}
          {mode && <Badge>{modeText(mode)}</Badge>}
          {state !== "idle" && (
            <Status tone={state === "running" ? "accent" : "warn"}>{t(state)}</Status>
          )}
        </>
      }
      detail={<Facts session={session} />}
    >
      {archived ? (
        <ActionButton action={() => changeSession(id, { archived: false })}>
          {t("restore")}
        </ActionButton>
      ) : (
        <>
          {!current && <ResumeButton session={session}>{t("resume")}</ResumeButton>}
          <Actions session={session} />
        </>
      )}
    </Row>
  );
}

function Facts({ session }: Props) {
  const t = useText();
  const formats = useFormats();
  const { engine, origin, used_at, last_result, home_id, conversation_id } = session;
  const began = origin === "chat" || origin === "job" ? [] : [t(`from_${origin}`)];
  return (
    <>
      {last_result && <p className="line-clamp-2 text-soft">{plainText(last_result)}</p>}
      <p className="flex flex-wrap gap-x-2 text-xs">
        {[ENGINE_NAMES[engine], ...began, formats.recent(used_at)].join(" · ")}
        {home_id && conversation_id && <ConversationLink {...{ home_id, conversation_id }} />}
      </p>
    </>
  );
}

function Actions({ session }: Props) {
  const t = useText();
  const [open, setOpen] = useState<{ Dialog: ComponentType<Props & { onClose: () => void }> }>();
  const fork = useAction(() => forkSession(session.id, {}));
  const archive = useAction(() => changeSession(session.id, { archived: true }));
  return (
    <>
      <MenuButton
        icon={Ellipsis}
        label={t("actions", session)}
        menu={(menuProps) => (
          <Menu {...menuProps}>
            <MenuItem icon={Pencil} onSelect={() => setOpen({ Dialog: EditSessionDialog })}>
              {t("edit")}
            </MenuItem>
            <MenuItem icon={Forward} onSelect={() => setOpen({ Dialog: MoveSessionDialog })}>
              {t("move")}
            </MenuItem>
            {session.begun && (
              <>
                <MenuItem icon={GitFork} onSelect={() => fork.mutate()}>
                  {t("fork")}
                </MenuItem>
                <MenuItem
                  icon={SquareTerminal}
                  onSelect={() => setOpen({ Dialog: TerminalDialog })}
                >
                  {t("terminal")}
                </MenuItem>
              </>
            )}
            <MenuDivider />
            <MenuItem icon={Archive} onSelect={() => archive.mutate()}>
              {t("archive")}
            </MenuItem>
          </Menu>
        )}
      />
      {open && <open.Dialog session={session} onClose={() => setOpen(undefined)} />}
    </>
  );
}
